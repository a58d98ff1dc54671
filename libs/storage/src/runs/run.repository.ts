import { Injectable } from '@nestjs/common';
import { unpricedModelsOf } from '#core/costs/budget';
import { Database } from '../database/database.ts';
import { newestFirst, type Page, type PageRequest, pageOf } from '../database/pages.ts';
import { RecordRepository } from '../database/record.repository.ts';
import { type FieldsOf, isUuid } from '../database/record.ts';
import { RunRecord } from './run.entity.ts';

@Injectable()
export class RunRepository extends RecordRepository<RunRecord> {
  constructor(db: Database) {
    super(db, RunRecord, 'run');
  }

  /** Also records which dataset versions the run shows, which keeps them from being freed. */
  override async create(fields: Partial<FieldsOf<RunRecord>>): Promise<RunRecord> {
    const run = await super.create({
      costKnown: fields.plan && unpricedModelsOf(fields.plan).length === 0,
      ...fields,
    });
    await this.db.query(
      'INSERT INTO run_datasets (run_id, dataset_id, version) SELECT $1, * FROM unnest($2::uuid[], $3::int[])',
      [run.id, run.plan.datasets.map(({ id }) => id), run.plan.datasets.map(({ version }) => version)],
    );
    return run;
  }

  /** Whatever changes a run's status or results takes this lock first, so such changes happen one at a time. */
  async lock(id: string): Promise<RunRecord> {
    if (isUuid(id)) await this.db.query('SELECT FROM runs WHERE id = $1 FOR NO KEY UPDATE', [id]);
    return this.get(id);
  }

  findByIdempotencyKey(idempotencyKey: string): Promise<RunRecord | null> {
    return this.table.findOneBy({ idempotencyKey });
  }

  override async page(request: PageRequest, evaluationId?: string | null): Promise<Page<RunRecord>> {
    if (typeof evaluationId !== 'string') return newestFirst(this.table, request);
    if (!isUuid(evaluationId)) return pageOf([], 0, () => Promise.resolve(0));
    return newestFirst(this.table, request, { evaluationId });
  }

  latestOf(evaluationId: string, take: number): Promise<RunRecord[]> {
    return this.table.find({ where: { evaluationId }, order: { seq: 'DESC' }, take });
  }

  /** Needs the run's lock. Results go first, since their trigger writes to the run's tallies. */
  override async delete(id: string): Promise<void> {
    await this.db.query('DELETE FROM results WHERE run_id = $1', [id]);
    await this.db.query('DELETE FROM run_reusables WHERE run_id = $1', [id]);
    await this.table.delete(id);
  }

  /** Locks a run that ended over this many days ago, unless it is a baseline or its answers are being reused. */
  async lockExpired(days: number): Promise<string | null> {
    const [run] = await this.db.query<{ id: string }>(
      `SELECT id FROM runs WHERE finished_at < now() - $1 * interval '1 day'
         AND NOT EXISTS (SELECT FROM baselines WHERE run_id = runs.id)
         AND NOT EXISTS (SELECT FROM runs reuser WHERE reuser.reuses_run_id = runs.id AND reuser.finished_at IS NULL)
       ORDER BY seq LIMIT 1 FOR UPDATE SKIP LOCKED`,
      [days],
    );
    return run?.id ?? null;
  }

  /** The candidates that have answered a cell, and whether each has had one scored. */
  answeringCandidates(id: string): Promise<{ candidate: number; scored: boolean }[]> {
    return this.db.query(
      `SELECT candidate, bool_or(status = 'SCORED') AS scored FROM run_tallies
       WHERE run_id = $1 AND status <> 'ERROR' AND count > 0 GROUP BY candidate`,
      [id],
    );
  }

  async activeIds(): Promise<string[]> {
    const rows = await this.db.query<{ id: string }>(
      "SELECT id FROM runs WHERE status IN ('QUEUED', 'RUNNING')",
    );
    return rows.map(({ id }) => id);
  }

  async markRunning(id: string): Promise<void> {
    await this.db.query(
      "UPDATE runs SET status = 'RUNNING', started_at = coalesce(started_at, now()) WHERE id = $1 AND status = 'QUEUED'",
      [id],
    );
  }
}
