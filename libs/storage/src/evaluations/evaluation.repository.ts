import { Injectable } from '@nestjs/common';
import { ArrayContains } from 'typeorm';
import { Database } from '../database/database.ts';
import { RecordRepository } from '../database/record.repository.ts';
import { EvaluationRecord } from './evaluation.entity.ts';

@Injectable()
export class EvaluationRepository extends RecordRepository<EvaluationRecord> {
  constructor(db: Database) {
    super(db, EvaluationRecord, 'evaluation');
  }

  usingAgent(agentId: string): Promise<EvaluationRecord[]> {
    return this.table.findBy({ agentIds: ArrayContains([agentId]) });
  }
}
