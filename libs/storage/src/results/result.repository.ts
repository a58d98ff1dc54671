import { Injectable } from '@nestjs/common';
import type { CellResult } from '#core/results/result';
import { cellsOf, countOf, isPlain, matching, type ResultQuery } from '../analysis/result-query.ts';
import { Database } from '../database/database.ts';
import type { PageRequest } from '../database/pages.ts';
import { valuesOf } from '../database/sql.ts';
import { CELL_RESULT } from './result-columns.ts';

export interface StoredResult extends CellResult {
  /** What an earlier run paid for the answer. */
  reusedCostUsd: number | null;
}

interface ResultPageRequest extends ResultQuery, PageRequest {
  /** How many cells the run has, where each is known to have a result. */
  filled: number | null;
}

/** A page's cells, where they follow from its cursor alone. */
function nextCells(request: ResultPageRequest): number[] | null {
  if (request.filled === null || !isPlain(request)) return null;
  const from = (request.after ?? -1) + 1;
  return Array.from(
    { length: Math.min(request.first + 1, request.filled - from) },
    (_, offset) => from + offset,
  );
}

/** The readers' side of results. */
@Injectable()
export class ResultRepository {
  constructor(private readonly db: Database) {}

  /** For each request, one more result than its page takes. */
  async pages(requests: readonly ResultPageRequest[]): Promise<StoredResult[][]> {
    const known = requests.flatMap((request) => {
      const cells = nextCells(request);
      return cells ? { runId: request.runId, cells } : [];
    });
    if (known.length === requests.length) {
      const pages = await this.atMany(known);
      // A run that was resumed a moment ago has gaps again.
      if (pages.every((page, at) => page.length === known[at]?.cells.length)) return pages;
    }
    return this.searchPages(requests);
  }

  private async searchPages(requests: readonly ResultPageRequest[]): Promise<StoredResult[][]> {
    const pages = await this.db.transaction(async () => {
      // A new run is in no statistics, so reading and sorting all its results can look cheaper than walking an index.
      await this.db.query("SELECT set_config('enable_sort', 'off', true), set_config('jit', 'off', true)");
      return valuesOf<ResultPageRequest, number[]>(
        this.db,
        requests,
        (request, sql) => `ARRAY(${cellsOf(request, sql)})`,
      );
    });

    return this.atMany(requests.map(({ runId }, at) => ({ runId, cells: pages[at] ?? [] })));
  }

  readonly counts = (queries: readonly ResultQuery[]): Promise<number[]> =>
    valuesOf(this.db, queries, countOf);

  /** For each request, the results of those of its cells that have one, in the order given. */
  async atMany(requests: readonly { runId: string; cells: readonly number[] }[]): Promise<StoredResult[][]> {
    const rows = await this.db.query<StoredResult & { request: number }>(
      `SELECT request, result.*
       FROM unnest($1::uuid[], $2::text[]) WITH ORDINALITY AS requests (id, cells, request),
       unnest(cells::int[]) WITH ORDINALITY AS wanted (number, place),
       LATERAL (SELECT ${CELL_RESULT}, reused_cost_usd AS "reusedCostUsd"
                FROM results WHERE run_id = requests.id AND cell = number LIMIT 1) result
       ORDER BY request, place`,
      [requests.map(({ runId }) => runId), requests.map(({ cells }) => `{${cells.join()}}`)],
    );
    const byRequest = Map.groupBy(rows, ({ request }) => request);
    return requests.map((_, at) => byRequest.get(at + 1) ?? []);
  }

  /** For each query, the rows that have a matching result, in order. */
  readonly rows = (queries: readonly ResultQuery[]): Promise<number[][]> =>
    valuesOf(
      this.db,
      queries,
      (query, sql) =>
        `ARRAY(SELECT DISTINCT entry_row FROM results WHERE ${matching(query, sql)} ORDER BY 1)`,
    );

  /** The first reason given for a result that has no score. */
  async firstError(runId: string): Promise<string | null> {
    const [row] = await this.db.query<{ error: string }>(
      "SELECT error FROM results WHERE run_id = $1 AND status IN ('ERROR', 'UNSCORED') ORDER BY cell LIMIT 1",
      [runId],
    );
    return row?.error ?? null;
  }
}
