import { Injectable } from '@nestjs/common';
import type { Gate } from '#core/comparisons/gate';
import { isPartial } from '#core/plans/cells';
import type { RunSummaries } from '#core/summaries/summary';
import { Database } from '../database/database.ts';
import type { PageRequest } from '../database/pages.ts';
import type { RunRecord } from '../runs/run.entity.ts';

export interface HistoryRequest extends PageRequest {
  evaluationId: string;
}

const IN_HISTORY = `
  FROM runs JOIN run_summaries ON run_id = runs.id
  WHERE evaluation_id = wanted.id AND status = 'COMPLETED' AND NOT run_summaries.partial`;

type Revised = Pick<RunRecord, 'id' | 'plan' | 'revision'>;

/** A verdict, with the revisions of its run and its baseline that it rests on. */
interface StoredGate {
  runId: string;
  gate: Gate;
  revision: number;
  baselineRevision: number;
}

/** What ended runs came to. Readers store here too, with no lock, so a revision never replaces a later one. */
@Injectable()
export class SummaryRepository {
  constructor(private readonly db: Database) {}

  async storeSummaries({ id, plan, revision }: Revised, summaries: RunSummaries): Promise<void> {
    await this.db.query(
      `INSERT INTO run_summaries (run_id, partial, summaries, revision)
       SELECT id, $2, $3, $4 FROM runs WHERE id = $1 FOR KEY SHARE
       ON CONFLICT (run_id) DO UPDATE SET summaries = $3, revision = $4 WHERE run_summaries.revision <= $4`,
      [id, isPartial(plan), JSON.stringify(summaries), revision],
    );
  }

  async storeGate({ id, revision }: Revised, gate: Gate | null, baselineRevision: number): Promise<void> {
    await this.db.query(
      `UPDATE run_summaries SET gate = $2, gate_revision = $3, baseline_revision = $4
       WHERE run_id = $1 AND gate_revision <= $3`,
      [id, gate && JSON.stringify(gate), revision, baselineRevision],
    );
  }

  /** By run, those that are up to date. */
  async summaries(runs: readonly Revised[]): Promise<Map<string, RunSummaries>> {
    const rows = await this.db.query<{ id: string; summaries: RunSummaries }>(
      `SELECT id, summaries FROM unnest($1::uuid[], $2::int[]) AS wanted (id, least_revision)
       JOIN run_summaries ON run_id = id AND revision >= least_revision`,
      [runs.map(({ id }) => id), runs.map(({ revision }) => revision)],
    );
    return new Map(rows.map(({ id, summaries }) => [id, summaries]));
  }

  gates(runIds: readonly string[]): Promise<StoredGate[]> {
    return this.db.query(
      `SELECT run_id AS "runId", gate, gate_revision AS revision, baseline_revision AS "baselineRevision"
       FROM run_summaries WHERE run_id = ANY ($1) AND gate IS NOT NULL`,
      [runIds],
    );
  }

  /** The runs whose stored verdict against this baseline may be out of date. */
  async outdatedAgainst({ id, revision }: Revised): Promise<string[]> {
    // As text, since PostgreSQL refuses to look into JSON that escapes a NUL.
    const rows = await this.db.query<{ id: string }>(
      `SELECT id FROM run_summaries JOIN runs ON id = run_id
       WHERE CASE WHEN runs.revision > gate_revision OR baseline_revision < $2 THEN strpos(gate::text, $1) > 0 END`,
      [id, revision],
    );
    return rows.map((row) => row.id);
  }

  /** For each evaluation, its completed full runs, newest first: one more than its page takes, and how many in all. */
  histories(requests: readonly HistoryRequest[]): Promise<{ runIds: string[]; count: number }[]> {
    return this.db.query(
      `SELECT to_json(ARRAY(SELECT runs.id ${IN_HISTORY} AND seq < after ORDER BY seq DESC LIMIT size + 1)) AS "runIds",
              (SELECT count(*) ${IN_HISTORY}) AS count
       FROM unnest($1::uuid[], $2::bigint[], $3::int[]) WITH ORDINALITY AS wanted (id, after, size, place) ORDER BY place`,
      [
        requests.map(({ evaluationId }) => evaluationId),
        requests.map(({ after }) => after ?? Number.MAX_SAFE_INTEGER),
        requests.map(({ first }) => first),
      ],
    );
  }
}
