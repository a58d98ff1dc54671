import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../database/migration.ts';

/** What is known of each stored object, what the sweep needs, and the record of applied seeds. */
export class Contents1798897703000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE contents (
        sha256 text PRIMARY KEY,
        uploaded_at timestamptz NOT NULL DEFAULT now(),
        pages integer,
        extracted_text text);
      INSERT INTO contents (sha256) SELECT DISTINCT sha256 FROM documents;

      ALTER TABLE documents ADD unused_since timestamptz DEFAULT now();
      CREATE INDEX ON documents (sha256);
      CREATE INDEX ON entries (dataset_id) WHERE attachment_ids <> '{}';

      CREATE TABLE seed_migrations (
        seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        version integer NOT NULL,
        fingerprint text NOT NULL,
        dataset_id uuid NOT NULL,
        dataset_version integer NOT NULL,
        has_documents boolean NOT NULL,
        applied_at timestamptz NOT NULL DEFAULT now());
    `);
  }
}
