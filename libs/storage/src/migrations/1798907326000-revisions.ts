import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../database/migration.ts';

/** Stored summaries and verdicts say which state of their runs' scores they rest on. */
export class Revisions1798907326000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE runs ADD revision integer NOT NULL DEFAULT 0;
      ALTER TABLE run_summaries
        ADD revision integer NOT NULL DEFAULT 0,
        ADD gate_revision integer NOT NULL DEFAULT 0,
        ADD baseline_revision integer NOT NULL DEFAULT 0;
      -- A verdict against one of these may be out of date.
      UPDATE runs SET revision = 1 WHERE attempt > 1 OR id IN (SELECT run_id FROM overrides);
      UPDATE run_summaries SET revision = runs.revision, gate_revision = runs.revision
        FROM runs WHERE id = run_id AND runs.revision > 0;
    `);
  }
}
