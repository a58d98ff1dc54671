import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';
import { RecordRepository } from '../database/record.repository.ts';
import { WebhookRecord } from './webhook.entity.ts';

@Injectable()
export class WebhookRepository extends RecordRepository<WebhookRecord> {
  constructor(db: Database) {
    super(db, WebhookRecord, 'webhook');
  }

  all(): Promise<WebhookRecord[]> {
    return this.table.find({ order: { seq: 'ASC' } });
  }
}
