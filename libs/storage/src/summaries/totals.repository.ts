import { Injectable } from '@nestjs/common';
import { firstRowsOf } from '#core/plans/cells';
import type { PlannedRun } from '#core/plans/run-plan';
import type { Totals } from '#core/summaries/summary';
import { Database } from '../database/database.ts';

@Injectable()
export class TotalsRepository {
  constructor(private readonly db: Database) {}

  /** Adds up a run's results as they stand. Trials are averaged within each entry first. */
  compute({ id, plan }: PlannedRun): Promise<Totals[]> {
    return this.db.query<Totals>(
      `SELECT width_bucket(entry_row, $2::int[]) - 1 AS dataset, candidate,
              sum(counted) AS counted, count(score) AS entries,
              coalesce(sum(score), 0) AS "scoreSum", coalesce(sum(pass), 0) AS "passSum",
              coalesce(sum(input_tokens), 0) AS "inputTokens", coalesce(sum(output_tokens), 0) AS "outputTokens",
              coalesce(sum(latency), 0) AS "latencySum", sum(timed) AS "latencyCount"
       FROM (SELECT entry_row, candidate, count(score) AS counted, avg(score) AS score,
                    avg(passed::int::float8) AS pass, sum(input_tokens::float8) AS input_tokens,
                    sum(output_tokens::float8) AS output_tokens, sum(latency_ms) AS latency, count(latency_ms) AS timed
             FROM results WHERE run_id = $1 GROUP BY entry_row, candidate) per_entry
       GROUP BY 1, 2`,
      [id, firstRowsOf(plan)],
    );
  }

  async store(runId: string, totals: Totals[]): Promise<void> {
    await this.db.query(
      'INSERT INTO run_totals (run_id, totals) VALUES ($1, $2) ON CONFLICT (run_id) DO UPDATE SET totals = $2',
      [runId, JSON.stringify(totals)],
    );
  }

  /** What was stored when each run last ended. */
  readonly stored = async (runIds: readonly string[]): Promise<(Totals[] | null)[]> => {
    const rows = await this.db.query<{ run_id: string; totals: Totals[] }>(
      'SELECT run_id, totals FROM run_totals WHERE run_id = ANY ($1)',
      [runIds],
    );
    return runIds.map((id) => rows.find((row) => row.run_id === id)?.totals ?? null);
  };
}
