import { Column, Entity } from 'typeorm';
import type { DeliveryAttempt, DeliveryStatus } from '#core/webhooks/delivery';
import { StoredRecord } from '../database/record.ts';

@Entity('webhooks')
export class WebhookRecord extends StoredRecord {
  @Column('text')
  url!: string;

  @Column('text', { name: 'sealed_secret' })
  sealedSecret!: string;

  /** Null: every evaluation's runs. */
  @Column('uuid', { name: 'evaluation_id', nullable: true })
  evaluationId!: string | null;

  @Column('boolean', { default: true })
  enabled!: boolean;
}

@Entity('webhook_deliveries')
export class DeliveryRecord extends StoredRecord {
  @Column('uuid', { name: 'webhook_id' })
  webhookId!: string;

  @Column('uuid', { name: 'event_id' })
  eventId!: string;

  @Column('text', { default: 'PENDING' })
  status!: DeliveryStatus;

  @Column('timestamptz', { name: 'next_attempt_at', nullable: true, default: () => 'now()' })
  nextAttemptAt!: Date | null;

  @Column('json', { default: '[]' })
  attempts!: DeliveryAttempt[];
}
