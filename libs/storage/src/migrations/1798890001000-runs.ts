import type { QueryRunner } from 'typeorm';
import { ForwardMigration, RECORD_COLUMNS } from '../database/migration.ts';

const tally = (rows: string): string => `
  INSERT INTO run_tallies AS t (run_id, candidate, status, count, cost_usd)
  SELECT run_id, candidate, status, sum(sign), sum(sign * (coalesce(cost_usd, 0) + coalesce(judge_cost_usd, 0))::numeric)
  FROM (${rows}) changes GROUP BY run_id, candidate, status
  ON CONFLICT (run_id, candidate, status)
  DO UPDATE SET count = t.count + excluded.count, cost_usd = t.cost_usd + excluded.cost_usd`;

const ADDED = 'SELECT *, 1 AS sign FROM added';
const REMOVED = 'SELECT *, -1 AS sign FROM removed';

/** Runs, the work that is out with runners, results and events. */
export class Runs1798890001000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE runs (${RECORD_COLUMNS},
        evaluation_id uuid NOT NULL,
        plan json NOT NULL,
        status text NOT NULL DEFAULT 'QUEUED',
        status_reason text,
        attempt integer NOT NULL DEFAULT 1,
        total integer NOT NULL,
        idempotency_key text UNIQUE,
        superseded boolean NOT NULL DEFAULT false,
        started_at timestamptz,
        finished_at timestamptz);
      CREATE INDEX ON runs (evaluation_id, seq);
      CREATE INDEX ON runs (status) WHERE status IN ('QUEUED', 'RUNNING');

      CREATE TABLE run_datasets (
        run_id uuid REFERENCES runs ON DELETE CASCADE,
        dataset_id uuid,
        version integer NOT NULL,
        PRIMARY KEY (run_id, dataset_id),
        FOREIGN KEY (dataset_id, version) REFERENCES dataset_versions);
      CREATE INDEX ON run_datasets (dataset_id, version);

      CREATE TABLE runners (id uuid PRIMARY KEY, seen_at timestamptz NOT NULL DEFAULT now());

      CREATE TABLE run_lanes (
        run_id uuid REFERENCES runs ON DELETE CASCADE,
        candidate smallint,
        size integer NOT NULL,
        batch_size integer NOT NULL,
        next_step integer NOT NULL DEFAULT 0,
        PRIMARY KEY (run_id, candidate));

      CREATE TABLE run_batches (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        run_id uuid NOT NULL,
        candidate smallint NOT NULL,
        first_step integer NOT NULL,
        size integer NOT NULL,
        owner uuid REFERENCES runners ON DELETE SET NULL,
        takes integer NOT NULL DEFAULT 0,
        begun boolean NOT NULL DEFAULT false,
        touched_at timestamptz NOT NULL DEFAULT now(),
        FOREIGN KEY (run_id, candidate) REFERENCES run_lanes ON DELETE CASCADE);
      CREATE INDEX ON run_batches (run_id, candidate);

      -- No foreign key: the statement that writes results holds their run's row instead.
      CREATE TABLE results (
        run_id uuid,
        cell integer,
        entry_row integer NOT NULL,
        candidate smallint NOT NULL,
        passed boolean,
        latency_ms integer,
        score double precision,
        input_tokens bigint,
        output_tokens bigint,
        cost_usd double precision,
        judge_input_tokens bigint,
        judge_output_tokens bigint,
        judge_cost_usd double precision,
        status text NOT NULL,
        answer text,
        details json,
        scores json,
        error text,
        PRIMARY KEY (run_id, cell));
      CREATE INDEX ON results (run_id, status, cell) WHERE status <> 'SCORED';

      -- Kept by a trigger, once a statement, so that the counts are exact whatever changes the results.
      CREATE TABLE run_tallies (
        run_id uuid REFERENCES runs ON DELETE CASCADE,
        candidate smallint,
        status text,
        count integer NOT NULL,
        cost_usd numeric NOT NULL,
        PRIMARY KEY (run_id, candidate, status)) WITH (fillfactor = 20);

      CREATE FUNCTION tally_results() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        IF TG_OP = 'INSERT' THEN ${tally(ADDED)};
        ELSIF TG_OP = 'DELETE' THEN ${tally(REMOVED)};
        ELSE ${tally(`${ADDED} UNION ALL ${REMOVED}`)};
        END IF;
        RETURN NULL;
      END $$;
      CREATE TRIGGER tally_inserts AFTER INSERT ON results
        REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION tally_results();
      CREATE TRIGGER tally_updates AFTER UPDATE ON results
        REFERENCING NEW TABLE AS added OLD TABLE AS removed FOR EACH STATEMENT EXECUTE FUNCTION tally_results();
      CREATE TRIGGER tally_deletes AFTER DELETE ON results
        REFERENCING OLD TABLE AS removed FOR EACH STATEMENT EXECUTE FUNCTION tally_results();

      CREATE TABLE run_totals (run_id uuid PRIMARY KEY REFERENCES runs ON DELETE CASCADE, totals json NOT NULL);

      CREATE TABLE run_events (${RECORD_COLUMNS},
        run_id uuid NOT NULL,
        evaluation_id uuid NOT NULL,
        attempt integer NOT NULL,
        ends_attempt boolean NOT NULL,
        outcome json NOT NULL);
      CREATE UNIQUE INDEX ON run_events (run_id, attempt) WHERE ends_attempt;
    `);
  }
}
