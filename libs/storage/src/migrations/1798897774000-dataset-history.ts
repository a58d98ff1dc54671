import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../database/migration.ts';

/** Frozen datasets and named versions. */
export class DatasetHistory1798897774000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE datasets ADD frozen boolean NOT NULL DEFAULT false;
      ALTER TABLE dataset_versions ADD name text;
    `);
  }
}
