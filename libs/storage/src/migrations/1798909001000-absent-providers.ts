import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../database/migration.ts';

export class AbsentProviders1798909001000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE providers ADD absent_since timestamptz');
  }
}
