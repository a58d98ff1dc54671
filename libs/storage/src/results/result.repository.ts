import { Injectable } from '@nestjs/common';
import type { CellResult, ResultStatus } from '#core/results/result';
import { Database } from '../database/database.ts';
import { type Page, pageOf, type PageRequest } from '../database/pages.ts';
import { CELL_RESULT } from './result-columns.ts';

export interface ResultFilter {
  candidate: number | null;
  status: ResultStatus | null;
}

const MATCHES =
  'run_id = $1 AND ($2::smallint IS NULL OR candidate = $2) AND ($3::text IS NULL OR status = $3)';

@Injectable()
export class ResultRepository {
  constructor(private readonly db: Database) {}

  async page(runId: string, filter: ResultFilter, { first, after }: PageRequest): Promise<Page<CellResult>> {
    const matching = [runId, filter.candidate, filter.status];
    const rows = await this.db.query<CellResult>(
      `SELECT ${CELL_RESULT} FROM results WHERE ${MATCHES} AND cell > $4::bigint ORDER BY cell LIMIT $5`,
      [...matching, after ?? -1, first + 1],
    );
    return pageOf(rows, first, async () => {
      const [tally] = await this.db.query<{ count: number | null }>(
        `SELECT sum(count) AS count FROM run_tallies WHERE ${MATCHES}`,
        matching,
      );
      return tally?.count ?? 0;
    });
  }

  /** The first reason given for a result that has no score. */
  async firstError(runId: string): Promise<string | null> {
    const [row] = await this.db.query<{ error: string }>(
      "SELECT error FROM results WHERE run_id = $1 AND status IN ('ERROR', 'UNSCORED') ORDER BY cell LIMIT 1",
      [runId],
    );
    return row?.error ?? null;
  }
}
