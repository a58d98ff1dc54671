import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';
import { RecordRepository } from '../database/record.repository.ts';
import { isUuid } from '../database/record.ts';
import { DocumentRecord } from './document.entity.ts';

@Injectable()
export class DocumentRepository extends RecordRepository<DocumentRecord> {
  constructor(db: Database) {
    super(db, DocumentRecord, 'document');
  }

  /** Like `getMany`, and keeps the sweep off them for a day: it has either taken one already, or will not. */
  async claim(ids: readonly string[]): Promise<DocumentRecord[]> {
    await this.db.query(
      `UPDATE documents SET unused_since = NULL WHERE id IN (
         SELECT id FROM documents WHERE id = ANY ($1) AND unused_since IS NOT NULL ORDER BY id FOR NO KEY UPDATE)`,
      [ids.filter(isUuid)],
    );
    return this.getMany(ids);
  }
}
