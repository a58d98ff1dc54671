import { Injectable } from '@nestjs/common';
import type { Gate } from '#core/comparisons/gate';
import { isPartial } from '#core/plans/cells';
import type { PlannedRun } from '#core/plans/run-plan';
import type { RunSummaries } from '#core/summaries/summary';
import { Database } from '../database/database.ts';
import type { PageRequest } from '../database/pages.ts';

export interface HistoryRequest extends PageRequest {
  evaluationId: string;
}

const IN_HISTORY = `
  FROM runs JOIN run_summaries ON run_id = runs.id
  WHERE evaluation_id = wanted.id AND status = 'COMPLETED' AND NOT run_summaries.partial`;

/** What each run came to when it last ended, or was last overridden. */
@Injectable()
export class SummaryRepository {
  constructor(private readonly db: Database) {}

  async store({ id, plan }: PlannedRun, summaries: RunSummaries, gate: Gate | null): Promise<void> {
    await this.db.query(
      `INSERT INTO run_summaries (run_id, partial, summaries, gate) VALUES ($1, $2, $3, $4)
       ON CONFLICT (run_id) DO UPDATE SET summaries = $3, gate = $4`,
      [id, isPartial(plan), JSON.stringify(summaries), gate && JSON.stringify(gate)],
    );
  }

  summaries(runIds: readonly string[]): Promise<(RunSummaries | null)[]> {
    return this.read('summaries', runIds);
  }

  readonly gates = (runIds: readonly string[]): Promise<(Gate | null)[]> => this.read('gate', runIds);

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

  private async read<T>(column: 'summaries' | 'gate', runIds: readonly string[]): Promise<(T | null)[]> {
    const rows = await this.db.query<{ id: string; value: T }>(
      `SELECT run_id AS id, ${column} AS value FROM run_summaries WHERE run_id = ANY ($1)`,
      [runIds],
    );
    const byId = new Map(rows.map(({ id, value }) => [id, value]));
    return runIds.map((id) => byId.get(id) ?? null);
  }
}
