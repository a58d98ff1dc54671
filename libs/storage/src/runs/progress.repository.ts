import { Injectable } from '@nestjs/common';
import type { RunStatus } from '#core/plans/run-status';
import { Database } from '../database/database.ts';
import { isUuid } from '../database/record.ts';

export interface RunProgress {
  runId: string;
  status: RunStatus;
  statusReason: string | null;
  total: number;
  done: number;
}

/** Reads the tallies that a trigger keeps, so progress costs the same in any size of run. */
@Injectable()
export class ProgressRepository {
  constructor(private readonly db: Database) {}

  readonly findMany = async (runIds: readonly string[]): Promise<(RunProgress | null)[]> => {
    const rows = await this.db.query<RunProgress>(
      `SELECT id AS "runId", status, status_reason AS "statusReason", total,
              (SELECT coalesce(sum(count), 0) FROM run_tallies t WHERE run_id = runs.id AND t.status <> 'ANSWERED') AS done
       FROM runs WHERE id = ANY ($1)`,
      [runIds.filter(isUuid)],
    );
    const byId = new Map(rows.map((row) => [row.runId, row]));
    return runIds.map((id) => byId.get(id) ?? null);
  };

  async find(runId: string): Promise<RunProgress | null> {
    return (await this.findMany([runId]))[0] ?? null;
  }
}
