import type { QueryRunner } from 'typeorm';
import { ForwardMigration, RECORD_COLUMNS } from '../database/migration.ts';

/** What starts runs, and tells other services of them, with nobody watching. */
export class Unattended1798890002000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE schedules (
        evaluation_id uuid PRIMARY KEY REFERENCES evaluations ON DELETE CASCADE,
        cron text NOT NULL,
        time_zone text NOT NULL,
        budget_usd double precision,
        next_run_at timestamptz,
        last_problem text);

      CREATE TABLE webhooks (${RECORD_COLUMNS},
        url text NOT NULL,
        sealed_secret text NOT NULL,
        evaluation_id uuid,
        enabled boolean NOT NULL DEFAULT true);

      CREATE TABLE webhook_deliveries (${RECORD_COLUMNS},
        webhook_id uuid NOT NULL REFERENCES webhooks ON DELETE CASCADE,
        event_id uuid NOT NULL REFERENCES run_events,
        status text NOT NULL DEFAULT 'PENDING',
        next_attempt_at timestamptz DEFAULT now(),
        attempts json NOT NULL DEFAULT '[]');
      CREATE INDEX ON webhook_deliveries (webhook_id, seq);
      CREATE INDEX ON webhook_deliveries (webhook_id, next_attempt_at) WHERE status = 'PENDING';
    `);
  }
}
