import { Injectable } from '@nestjs/common';
import { isActive, PRESUMED_DEAD_MS, type RunStatus } from '#core/plans/run-status';
import { Database } from '../database/database.ts';
import { isUuid } from '../database/record.ts';
import type { Waits } from '../work/runner.repository.ts';

export interface RunProgress {
  runId: string;
  status: RunStatus;
  statusReason: string | null;
  total: number;
  done: number;
  costUsd: number | null;
}

const NO_RUNNER = 'No runner is alive, so nothing is being done. Start one, and the run goes on by itself.';

/** What the run of a row of `runs` has cost: its results, and the calls that left no result. */
export const RUN_COST =
  'loose_cost_usd + (SELECT coalesce(sum(cost_usd), 0) FROM run_tallies WHERE run_id = runs.id)';

/** Reads the tallies that a trigger keeps, so progress costs the same in any size of run. */
@Injectable()
export class ProgressRepository {
  constructor(private readonly db: Database) {}

  readonly findMany = async (runIds: readonly string[]): Promise<(RunProgress | null)[]> => {
    // Waits are read whole, since PostgreSQL refuses to look into JSON that escapes a NUL.
    const rows = await this.db.query<RunProgress & { waits: Waits[] | null; stops: string[] }>(
      `SELECT id AS "runId", status, status_reason AS "statusReason", total,
              (SELECT coalesce(sum(count), 0) FROM run_tallies t WHERE run_id = runs.id AND t.status <> 'ANSWERED') AS done,
              CASE WHEN cost_known THEN ${RUN_COST} END AS "costUsd",
              (SELECT json_agg(waits ORDER BY id) FROM runners WHERE seen_at > now() - $2 * interval '1 millisecond') AS waits,
              ARRAY(SELECT reason FROM run_stops WHERE run_id = runs.id ORDER BY role) AS stops
       FROM runs WHERE id = ANY ($1)`,
      [runIds.filter(isUuid), PRESUMED_DEAD_MS],
    );
    const byId = new Map<string, RunProgress>();
    for (const { waits, stops, ...progress } of rows) {
      const waiting = waits
        ? waits.flatMap((byRun) => byRun[progress.runId]?.reason ?? []).slice(0, 1)
        : [NO_RUNNER];
      if (isActive(progress.status)) progress.statusReason = [...waiting, ...stops].join(' ') || null;
      byId.set(progress.runId, progress);
    }
    return runIds.map((id) => byId.get(id) ?? null);
  };

  async find(runId: string): Promise<RunProgress | null> {
    return (await this.findMany([runId]))[0] ?? null;
  }

  /** Whether the run should be ended: it has not been, and every cell has its final result. */
  async isDue(runId: string): Promise<boolean> {
    const rows = await this.db.query(
      `SELECT FROM runs WHERE id = $1 AND status IN ('QUEUED', 'RUNNING', 'PAUSED')
         AND total <= (SELECT sum(count) FROM run_tallies t WHERE run_id = $1 AND t.status <> 'ANSWERED')`,
      [runId],
    );
    return rows.length > 0;
  }
}
