import { Injectable } from '@nestjs/common';
import type { CellResult } from '#core/results/result';
import { Database } from '../database/database.ts';
import { CELL_RESULT, type PlacedResult, WRITTEN_COLUMNS } from './result-columns.ts';

const NAMES = Object.keys(WRITTEN_COLUMNS);
/** These describe how the answer was bought, which may have been by another run, under other settings. */
const UPDATED = NAMES.filter((name) => name !== 'reused_cost_usd' && name !== 'request_key');
const ARRAYS = Object.values(WRITTEN_COLUMNS).map(([type], at) => `$${at + 2}::${type}[]`);

/** Once a run has ended its summaries are final, so a late result keeps its paid answer and nothing else. */
const LATE: Record<string, string> = {
  status: "'ANSWERED'",
  score: 'NULL',
  passed: 'NULL',
  scores: 'NULL',
  error: 'NULL',
};
const VALUES = NAMES.map((name) =>
  LATE[name] ? `CASE WHEN open THEN ${name} ELSE ${LATE[name]} END` : name,
);

const SAVE = `
  WITH run AS (SELECT id, status IN ('QUEUED', 'RUNNING', 'PAUSED') AS open FROM runs WHERE id = $1 FOR NO KEY UPDATE)
  INSERT INTO results (run_id, ${NAMES.join(', ')})
  SELECT run.id, ${VALUES.join(', ')}
  FROM run, unnest(${ARRAYS.join(', ')}) AS given (${NAMES.join(', ')})
  WHERE open OR answer IS NOT NULL
  ON CONFLICT (run_id, cell) DO UPDATE SET ${UPDATED.map((name) => `${name} = excluded.${name}`).join(', ')}
  WHERE results.status = 'ANSWERED' AND excluded.status IN ('SCORED', 'UNSCORED')`;

/** The runner's side of results. */
@Injectable()
export class ResultWriteRepository {
  constructor(private readonly db: Database) {}

  /** One idempotent statement: a cell's first result stands, except that a verdict completes a bare answer. */
  async save(runId: string, results: readonly PlacedResult[]): Promise<void> {
    await this.db.query(SAVE, [
      runId,
      ...Object.values(WRITTEN_COLUMNS).map(([, read]) => results.map(read)),
    ]);
  }

  /** Opens ERROR cells again. What they cost stays with the run. */
  async clearErrors(runId: string): Promise<void> {
    await this.db.query(
      `WITH cleared AS (DELETE FROM results WHERE run_id = $1 AND status = 'ERROR' RETURNING cost_usd)
       UPDATE runs SET loose_cost_usd = loose_cost_usd + (SELECT coalesce(sum(cost_usd::numeric), 0) FROM cleared)
       WHERE id = $1`,
      [runId],
    );
  }

  /** Takes UNSCORED results back to their bare answers. */
  async clearUnscored(runId: string): Promise<void> {
    await this.db.query(
      "UPDATE results SET status = 'ANSWERED', scores = NULL, error = NULL WHERE run_id = $1 AND status = 'UNSCORED'",
      [runId],
    );
  }

  /** What these cells already have: the result where it still needs scoring, else just that it is final. */
  async stored(runId: string, cells: readonly number[]): Promise<Map<number, CellResult | 'final'>> {
    const where = 'FROM results WHERE run_id = $1 AND cell = ANY ($2)';
    const present = await this.db.query<Pick<CellResult, 'cell' | 'status'>>(`SELECT cell, status ${where}`, [
      runId,
      cells,
    ]);
    const unscored = present.filter(({ status }) => status === 'ANSWERED').map(({ cell }) => cell);
    const answers =
      unscored.length > 0
        ? await this.db.query<CellResult>(`SELECT ${CELL_RESULT} ${where} AND status = 'ANSWERED'`, [
            runId,
            unscored,
          ])
        : [];
    return new Map<number, CellResult | 'final'>([
      ...present.map(({ cell }) => [cell, 'final'] as const),
      ...answers.map((result) => [result.cell, result] as const),
    ]);
  }
}
