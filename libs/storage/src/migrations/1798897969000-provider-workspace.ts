import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../database/migration.ts';

export class ProviderWorkspace1798897969000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE providers ADD workspace_id text');
  }
}
