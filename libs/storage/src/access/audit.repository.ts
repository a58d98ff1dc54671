import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';
import { newestFirst, type Page, type PageRequest } from '../database/pages.ts';
import type { FieldsOf } from '../database/record.ts';
import { AuditEntryRecord } from './audit-entry.entity.ts';

type Ending = Pick<AuditEntryRecord, 'outcome' | 'targetId'>;

@Injectable()
export class AuditRepository {
  constructor(private readonly db: Database) {}

  async begin(fields: Omit<FieldsOf<AuditEntryRecord>, keyof Ending>): Promise<string> {
    const id = randomUUID();
    await this.db.manager.insert(AuditEntryRecord, { ...fields, id });
    return id;
  }

  async end(id: string, ending: Ending): Promise<void> {
    await this.db.manager.update(AuditEntryRecord, id, ending);
  }

  page(
    request: PageRequest,
    where: { callerId?: string; action?: string; targetId?: string },
  ): Promise<Page<AuditEntryRecord>> {
    return newestFirst(this.db.manager.getRepository(AuditEntryRecord), request, where);
  }
}
