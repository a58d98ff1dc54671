import { Injectable } from '@nestjs/common';
import { unavailable } from '#core/errors';
import { isActive, type RunStatus } from '#core/plans/run-status';
import { LOCKS } from '../database/connect.ts';
import { Database } from '../database/database.ts';
import type { VersionKey } from '../datasets/version.repository.ts';

export interface AppliedSeed {
  version: number;
  fingerprint: string;
  datasetVersion: number;
  hasDocuments: boolean;
}

/** The record of applied seeds, and what they need to know of the runs on the built-in dataset. */
@Injectable()
export class SeedRepository {
  constructor(private readonly db: Database) {}

  /** Replicas that start together take turns, until the open transaction ends. */
  async takeTurn(): Promise<void> {
    await this.db.query('SELECT pg_advisory_xact_lock($1)', [LOCKS.migrations]);
  }

  /** Newest first. */
  history(): Promise<AppliedSeed[]> {
    return this.db.query(
      `SELECT version, fingerprint, dataset_version AS "datasetVersion", has_documents AS "hasDocuments"
       FROM seed_migrations ORDER BY seq DESC`,
    );
  }

  async record(
    datasetId: string,
    { version, fingerprint, datasetVersion, hasDocuments }: AppliedSeed,
  ): Promise<void> {
    await this.db.query(
      `INSERT INTO seed_migrations (version, fingerprint, dataset_id, dataset_version, has_documents)
       VALUES ($1, $2, $3, $4, $5)`,
      [version, fingerprint, datasetId, datasetVersion, hasDocuments],
    );
  }

  /** Refuses a version of the built-in dataset that was made while its documents could not be stored. */
  async requireRunnable({ id, version }: VersionKey): Promise<void> {
    const lacking = await this.db.query(
      'SELECT FROM seed_migrations WHERE dataset_id = $1 AND dataset_version = $2 AND NOT has_documents',
      [id, version],
    );
    if (lacking.length === 0) return;
    throw unavailable(
      'The OCR benchmark cannot be run: its documents could not be stored. Check S3_URL, and restart Assay.',
    );
  }

  async builtInId(table: 'agents' | 'datasets' | 'evaluations'): Promise<string | undefined> {
    const [row] = await this.db.query<{ id: string }>(
      `SELECT id FROM ${table} WHERE built_in ORDER BY seq LIMIT 1`,
    );
    return row?.id;
  }

  /** Locks the dataset's runs, so that none is resumed between this answer and the end of the transaction. */
  async hasRunInProgress(datasetId: string): Promise<boolean> {
    const runs = await this.db.query<{ status: RunStatus }>(
      `SELECT status FROM runs WHERE NOT superseded AND id IN (SELECT run_id FROM run_datasets WHERE dataset_id = $1)
       ORDER BY id FOR NO KEY UPDATE`,
      [datasetId],
    );
    return runs.some(({ status }) => isActive(status));
  }

  /** A run that another replica began just as the entries were replaced is left to end, and is marked at a later start. */
  async supersedeRunsBefore({ id, version }: VersionKey): Promise<void> {
    await this.db.query(
      `UPDATE runs SET superseded = true
       WHERE NOT superseded AND status NOT IN ('QUEUED', 'RUNNING')
         AND id IN (SELECT run_id FROM run_datasets WHERE dataset_id = $1 AND version < $2)`,
      [id, version],
    );
  }
}
