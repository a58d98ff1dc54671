import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';
import { RecordRepository } from '../database/record.repository.ts';
import { ApiKeyRecord } from './api-key.entity.ts';

@Injectable()
export class ApiKeyRepository extends RecordRepository<ApiKeyRecord> {
  constructor(db: Database) {
    super(db, ApiKeyRecord, 'API key');
  }

  findByHash(hash: string): Promise<ApiKeyRecord | null> {
    return this.table.findOneBy({ hash });
  }

  async markUsed(id: string): Promise<void> {
    await this.table.update(id, { lastUsedAt: new Date() });
  }
}
