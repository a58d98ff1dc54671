import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../database/migration.ts';

/** Pausing and resuming, budgets, stopped models and the reuse of answers. */
export class RunControl1798897800000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE runs
        ADD resumes integer NOT NULL DEFAULT 0,
        ADD budget_usd double precision,
        ADD cost_known boolean NOT NULL DEFAULT false,
        ADD loose_cost_usd numeric NOT NULL DEFAULT 0,
        ADD reuses_run_id uuid;
      ALTER TABLE runners ADD waits json NOT NULL DEFAULT '{}';
      ALTER TABLE run_lanes
        ADD open boolean NOT NULL DEFAULT true,
        ADD redo integer[] NOT NULL DEFAULT '{}',
        ADD failing text;
      ALTER TABLE run_batches ADD stale boolean NOT NULL DEFAULT false;
      ALTER TABLE results ADD request_key uuid;

      CREATE TABLE run_stops (
        run_id uuid REFERENCES runs ON DELETE CASCADE,
        role text,
        reason text NOT NULL,
        PRIMARY KEY (run_id, role));

      CREATE TABLE run_budget_shares (
        run_id uuid REFERENCES runs ON DELETE CASCADE,
        holder uuid,
        runner_id uuid,
        usd double precision NOT NULL,
        busy boolean NOT NULL DEFAULT false,
        PRIMARY KEY (run_id, holder));

      -- No foreign key, which would cost a check for each of a million rows.
      CREATE TABLE run_reusables (
        run_id uuid,
        request_key uuid,
        cell integer,
        PRIMARY KEY (run_id, request_key, cell));
    `);
  }
}
