import type { QueryRunner } from 'typeorm';
import { ForwardMigration, RECORD_COLUMNS } from '../database/migration.ts';

/** The life of an API key, and the audit log. */
export class Access1798898135000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE api_keys ADD expires_at timestamptz, ADD revoked_at timestamptz, ADD last_used_at timestamptz;

      CREATE TABLE audit_entries (${RECORD_COLUMNS},
        caller_id text NOT NULL,
        caller_name text NOT NULL,
        role text NOT NULL,
        action text NOT NULL,
        arguments text NOT NULL,
        request_id text,
        outcome text,
        target_id text);
    `);
  }
}
