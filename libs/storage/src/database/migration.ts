import type { MigrationInterface, QueryRunner } from 'typeorm';

/** The columns of a StoredRecord. Applied migrations use this text, so it never changes. */
export const RECORD_COLUMNS = `
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  seq bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  created_at timestamptz NOT NULL DEFAULT now()`;

/** Every class exported from `migrations/` is applied, in the order of the number that ends its name. */
export abstract class ForwardMigration implements MigrationInterface {
  abstract up(runner: QueryRunner): Promise<void>;

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. Restore a backup instead.'));
  }
}
