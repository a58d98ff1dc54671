import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../database/migration.ts';

/** Stored summaries, baselines, overrides and reused answers. */
export class Analysis1798898157000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE run_totals;
      CREATE TABLE run_summaries (
        run_id uuid PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
        partial boolean NOT NULL,
        summaries json NOT NULL,
        gate json);

      -- No foreign key to the run: deleting a baseline must not quietly turn its gate off.
      CREATE TABLE baselines (
        evaluation_id uuid PRIMARY KEY REFERENCES evaluations ON DELETE CASCADE,
        run_id uuid NOT NULL,
        margin double precision NOT NULL);

      CREATE TABLE overrides (
        run_id uuid REFERENCES runs ON DELETE CASCADE,
        cell integer,
        score double precision NOT NULL,
        passed boolean NOT NULL,
        reason text NOT NULL,
        reviewer text,
        key_name text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        original_score double precision,
        original_passed boolean,
        original_error text,
        PRIMARY KEY (run_id, cell));

      -- What an earlier run paid for the answer, which is no part of this run's cost.
      ALTER TABLE results ADD reused_cost_usd double precision;

      -- The run does not come first, or stale statistics could make this index look as good as the key for one cell.
      CREATE INDEX ON results (candidate, status, run_id, cell);
    `);
  }
}
