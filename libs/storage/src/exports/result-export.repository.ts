import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';
import { CELL_RESULT } from '../results/result-columns.ts';
import type { StoredResult } from '../results/result.repository.ts';

@Injectable()
export class ResultExportRepository {
  constructor(private readonly db: Database) {}

  /**
   * The results among `size` cells, from the first result past `after`. Cells are numbered without gaps, and a
   * closed range is read from the index even where the table's statistics know nothing of the run.
   */
  next(runId: string, after: number, size: number): Promise<StoredResult[]> {
    return this.db.query<StoredResult>(
      `WITH next AS (SELECT min(cell) AS first FROM results WHERE run_id = $1 AND cell > $2)
       SELECT ${CELL_RESULT}, reused_cost_usd AS "reusedCostUsd" FROM results
       WHERE run_id = $1 AND cell >= (SELECT first FROM next) AND cell < (SELECT first + $3 FROM next) ORDER BY cell`,
      [runId, after, size],
    );
  }
}
