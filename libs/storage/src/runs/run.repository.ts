import { Injectable } from '@nestjs/common';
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
    const run = await super.create(fields);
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
