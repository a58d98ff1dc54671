import { Injectable } from '@nestjs/common';
import type { DeliveryAttempt, DeliveryStatus } from '#core/webhooks/delivery';
import { Database } from '../database/database.ts';
import { newestFirst, type Page, type PageRequest } from '../database/pages.ts';
import { RecordRepository } from '../database/record.repository.ts';
import { DeliveryRecord } from './webhook.entity.ts';

/** Deliveries of one webhook that a runner takes at once. */
const AT_ONCE = 8;

@Injectable()
export class DeliveryRepository extends RecordRepository<DeliveryRecord> {
  constructor(db: Database) {
    super(db, DeliveryRecord, 'webhook delivery');
  }

  override page(request: PageRequest, webhookId?: string): Promise<Page<DeliveryRecord>> {
    return newestFirst(this.table, request, webhookId ? { webhookId } : {});
  }

  /**
   * Takes due deliveries, a few for each webhook but the busy ones, by putting their next attempt off. If this
   * runner dies, they simply fall due again.
   */
  async claimDue(busyWebhookIds: string[], leaseMs: number): Promise<DeliveryRecord[]> {
    const rows = await this.db.query<{ id: string }>(
      `UPDATE webhook_deliveries SET next_attempt_at = now() + $2 * interval '1 millisecond'
       WHERE id = ANY (array(
         SELECT due.id FROM webhooks, LATERAL (
           SELECT id FROM webhook_deliveries
           WHERE webhook_id = webhooks.id AND status = 'PENDING' AND next_attempt_at <= now()
           ORDER BY next_attempt_at LIMIT ${AT_ONCE} FOR UPDATE SKIP LOCKED) due
         WHERE enabled AND webhooks.id <> ALL ($1)))
       RETURNING id`,
      [busyWebhookIds, leaseMs],
    );
    return (await this.findMany(rows.map(({ id }) => id))).filter((delivery) => delivery !== null);
  }

  async record(
    id: string,
    attempts: DeliveryAttempt[],
    { status, retryInMs }: { status: DeliveryStatus; retryInMs: number | null },
  ): Promise<void> {
    await this.db.query(
      `UPDATE webhook_deliveries SET attempts = $2, status = $3, next_attempt_at = now() + $4 * interval '1 millisecond'
       WHERE id = $1 AND status = 'PENDING'`,
      [id, JSON.stringify(attempts), status, retryInMs],
    );
  }
}
