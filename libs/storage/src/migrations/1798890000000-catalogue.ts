import type { QueryRunner } from 'typeorm';
import { ForwardMigration, RECORD_COLUMNS } from '../database/migration.ts';

/** What users set up before a run: keys, providers, agents, datasets and evaluations. */
export class Catalogue1798890000000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE api_keys (${RECORD_COLUMNS}, name text NOT NULL, role text NOT NULL, hash text NOT NULL UNIQUE);

      CREATE TABLE providers (${RECORD_COLUMNS},
        name text NOT NULL UNIQUE,
        kind text NOT NULL,
        base_url text,
        sealed_api_key text,
        from_environment boolean NOT NULL DEFAULT false,
        max_concurrency integer,
        timeout_seconds double precision,
        max_retries integer);

      CREATE TABLE platform_models (
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        default_model text,
        judge_model text);

      CREATE TABLE agents (${RECORD_COLUMNS},
        name text NOT NULL,
        system_prompt text,
        default_model text,
        hidden boolean NOT NULL DEFAULT false,
        built_in boolean NOT NULL DEFAULT false);

      CREATE TABLE documents (${RECORD_COLUMNS},
        name text NOT NULL,
        sha256 text NOT NULL,
        media_type text NOT NULL,
        size bigint NOT NULL);

      CREATE TABLE datasets (${RECORD_COLUMNS},
        name text NOT NULL,
        built_in boolean NOT NULL DEFAULT false,
        version integer NOT NULL DEFAULT 0,
        next_slot integer NOT NULL DEFAULT 1,
        deleted_at timestamptz);

      CREATE TABLE dataset_versions (
        dataset_id uuid REFERENCES datasets ON DELETE CASCADE,
        version integer,
        columns text[] NOT NULL,
        prompt_column text,
        expected_column text,
        entry_order json NOT NULL,
        entry_count integer NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (dataset_id, version));

      -- No foreign key: its check for each row would double the time of an import.
      CREATE TABLE entries (
        dataset_id uuid,
        slot integer,
        version integer,
        cells jsonb NOT NULL,
        attachment_ids uuid[] NOT NULL,
        turns json NOT NULL,
        PRIMARY KEY (dataset_id, slot, version));

      CREATE TABLE evaluations (${RECORD_COLUMNS},
        name text NOT NULL,
        built_in boolean NOT NULL DEFAULT false,
        dataset_ids uuid[] NOT NULL,
        dataset_versions json NOT NULL DEFAULT '[]',
        agent_ids uuid[] NOT NULL,
        models text[] NOT NULL,
        include_default_model boolean,
        prompt_template text,
        system_prompt text,
        trials integer NOT NULL,
        scorers json NOT NULL);
    `);
  }
}
