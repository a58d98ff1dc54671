import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';
import { newestFirst, type Page, type PageRequest } from '../database/pages.ts';
import { RecordRepository } from '../database/record.repository.ts';
import { AgentRecord } from './agent.entity.ts';

@Injectable()
export class AgentRepository extends RecordRepository<AgentRecord> {
  constructor(db: Database) {
    super(db, AgentRecord, 'agent');
  }

  all(includeHidden: boolean): Promise<AgentRecord[]> {
    return this.table.find({ where: includeHidden ? {} : { hidden: false }, order: { seq: 'ASC' } });
  }

  override page(request: PageRequest, includeHidden = false): Promise<Page<AgentRecord>> {
    return newestFirst(this.table, request, includeHidden ? {} : { hidden: false });
  }
}
