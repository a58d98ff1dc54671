import { Injectable } from '@nestjs/common';
import type { CellResult } from '#core/results/result';
import { Database } from '../database/database.ts';
import { CELL_RESULT } from './result-columns.ts';

interface Wanted {
  cell: number;
  requestKey: string;
}

/** Finds an earlier run's answers by what was asked. Only a run that opts in pays for the index. */
@Injectable()
export class ReuseRepository {
  constructor(private readonly db: Database) {}

  /** An entry that is in a dataset twice was asked twice, so its answers are kept apart by `cell`. */
  async index(runId: string, sourceId: string): Promise<void> {
    await this.db.query(
      `INSERT INTO run_reusables SELECT $1, request_key, cell FROM results
       WHERE run_id = $2 AND request_key IS NOT NULL AND status IN ('ANSWERED', 'SCORED', 'UNSCORED')`,
      [runId, sourceId],
    );
  }

  /** For each wanted cell that has one, the earlier result: where there are several, the first from `near` on. */
  find(
    runId: string,
    sourceId: string,
    wanted: readonly (Wanted & { near: number })[],
  ): Promise<(CellResult & { wantedBy: number; paidUsd: number | null })[]> {
    const indexed = 'FROM run_reusables WHERE run_id = $1 AND request_key = wanted.key';
    return this.db.query(
      `SELECT wanted_by AS "wantedBy", coalesce(reused_cost_usd, cost_usd) AS "paidUsd", ${CELL_RESULT}
       FROM unnest($3::int[], $4::uuid[], $5::int[]) AS wanted (wanted_by, key, near)
       JOIN results ON run_id = $2
        AND cell = coalesce((SELECT min(cell) ${indexed} AND cell >= near), (SELECT max(cell) ${indexed}))`,
      [
        runId,
        sourceId,
        wanted.map(({ cell }) => cell),
        wanted.map(({ requestKey }) => requestKey),
        wanted.map(({ near }) => near),
      ],
    );
  }
}
