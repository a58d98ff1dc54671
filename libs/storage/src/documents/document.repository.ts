import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';
import { RecordRepository } from '../database/record.repository.ts';
import { DocumentRecord } from './document.entity.ts';

@Injectable()
export class DocumentRepository extends RecordRepository<DocumentRecord> {
  constructor(db: Database) {
    super(db, DocumentRecord, 'document');
  }
}
