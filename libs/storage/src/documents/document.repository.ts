import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';
import { RecordRepository } from '../database/record.repository.ts';
import { type FieldsOf, isUuid } from '../database/record.ts';
import { DocumentRecord } from './document.entity.ts';

@Injectable()
export class DocumentRepository extends RecordRepository<DocumentRecord> {
  constructor(db: Database) {
    super(db, DocumentRecord, 'document');
  }

  /** Gives them in the same order. */
  async createMany(files: readonly FieldsOf<DocumentRecord>[]): Promise<DocumentRecord[]> {
    const ids = files.map(() => randomUUID());
    const columns = (['name', 'sha256', 'mediaType', 'size'] as const).map((field) =>
      files.map((file) => file[field]),
    );
    await this.db.query(
      `INSERT INTO documents (id, name, sha256, media_type, size)
       SELECT * FROM unnest($1::uuid[], $2::text[], $3::text[], $4::text[], $5::bigint[])`,
      [ids, ...columns],
    );
    return this.getMany(ids);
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
