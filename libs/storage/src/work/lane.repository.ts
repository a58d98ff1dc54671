import { Injectable } from '@nestjs/common';
import type { PlannedRun } from '#core/plans/run-plan';
import { Database } from '../database/database.ts';

export interface LaneLayout {
  candidates: number;
  /** Cells in each lane, and in each batch cut from it. */
  size: number;
  batchSize: number;
}

/** Takes up to `wanted` stretches from each matching lane of run $1, as `cut`: those to redo, then fresh ones. */
const cutting = (matches: string, wanted: string): string => `
  lanes AS (
    SELECT * FROM run_lanes lane WHERE run_id = $1 AND open AND (next_step < size OR redo <> '{}') AND ${matches}
    ORDER BY candidate FOR NO KEY UPDATE
  ), cut AS (
    SELECT candidate, failing, first_step, least(batch_size, size - first_step) AS size
    FROM lanes, generate_series(0, (${wanted})::int - 1) n,
         coalesce(redo[n + 1], next_step + (n - cardinality(redo)) * batch_size) first_step
    WHERE first_step < size
  ), advanced AS (
    UPDATE run_lanes SET redo = redo[taken + 1:], next_step = greatest(next_step, reached)
    FROM (SELECT candidate, count(*)::int AS taken, max(first_step + size) AS reached FROM cut GROUP BY candidate) moved
    WHERE run_id = $1 AND run_lanes.candidate = moved.candidate
  )`;

const FREE_PLACES = `
  $3::int * greatest(1, (SELECT count(*) FROM runners))
  - (SELECT count(*) FROM run_batches b WHERE run_id = $1 AND b.candidate = lanes.candidate AND NOT begun)`;

/** Few enough that other candidates' results do not wait long for the run's lock. */
const FAILED_AT_ONCE = 16_384;

/**
 * A lane is one candidate's cells of a run, and how far they have been cut into batches. Each lane is fed by
 * itself, so one candidate's slow provider holds up no other. Every cell before `next_step` is final, in a batch,
 * or in a stretch that `redo` lists, so resuming never reads the finished cells.
 */
@Injectable()
export class LaneRepository {
  constructor(private readonly db: Database) {}

  async open(runId: string, { candidates, size, batchSize }: LaneLayout): Promise<void> {
    await this.db.query(
      `INSERT INTO run_lanes (run_id, candidate, size, batch_size)
       SELECT $1, candidate, $3, $4 FROM generate_series(0, $2::int - 1) candidate ON CONFLICT DO NOTHING`,
      [runId, candidates, size, batchSize],
    );
  }

  /** Withdraws all of a run's work, and remembers which stretches were unfinished. */
  async close(runId: string): Promise<void> {
    await this.lock(runId);
    await this.db.query(
      `WITH withdrawn AS (DELETE FROM run_batches WHERE run_id = $1 RETURNING candidate, first_step)
       UPDATE run_lanes lane
       SET open = false, redo = redo || ARRAY(SELECT first_step FROM withdrawn WHERE candidate = lane.candidate)
       WHERE run_id = $1`,
      [runId],
    );
  }

  /**
   * Lists for redoing each stretch with a result that has no score. One that is still a batch is left to that
   * batch, which is marked so that it is read again and not closed.
   */
  async reopen({ id, plan }: PlannedRun): Promise<void> {
    await this.lock(id);
    await this.db.query(
      `WITH held AS (UPDATE run_batches SET stale = true WHERE run_id = $1 RETURNING candidate, first_step),
       stretches AS (
         SELECT candidate, (entry_row * $2 + cell % $2) / batch_size * batch_size AS first_step
         FROM results JOIN run_lanes USING (run_id, candidate)
         WHERE run_id = $1 AND status IN ('ERROR', 'UNSCORED', 'ANSWERED')
         UNION SELECT candidate, unnest(redo) FROM run_lanes WHERE run_id = $1
         EXCEPT SELECT * FROM held)
       UPDATE run_lanes lane SET open = true, failing = NULL, redo = ARRAY(
         SELECT first_step FROM stretches WHERE candidate = lane.candidate AND first_step < next_step ORDER BY 1)
       WHERE run_id = $1`,
      [id, plan.trials],
    );
  }

  /** Cuts batches until each lane (or the one named) has `perRunner` waiting for each runner. Gives their ids. */
  async cutBatches(runId: string, candidate: number | null, perRunner: number): Promise<number[]> {
    const rows = await this.db.query<{ id: number }>(
      `WITH ${cutting('failing IS NULL AND candidate = coalesce($2, candidate)', FREE_PLACES)}
       INSERT INTO run_batches (run_id, candidate, first_step, size)
       SELECT $1, candidate, first_step, size FROM cut ORDER BY first_step, candidate
       RETURNING id`,
      [runId, candidate, perRunner],
    );
    return rows.map(({ id }) => id);
  }

  /** These lanes get no more batches. `failNext` gives their remaining cells this error. */
  async markFailing(runId: string, candidates: readonly number[], error: string): Promise<void> {
    await this.lock(runId);
    await this.db.query('UPDATE run_lanes SET failing = $3 WHERE run_id = $1 AND candidate = ANY ($2)', [
      runId,
      candidates,
      error,
    ]);
  }

  async hasCellsToFail(runId: string): Promise<boolean> {
    const rows = await this.db.query(
      "SELECT FROM run_lanes WHERE run_id = $1 AND open AND failing IS NOT NULL AND (next_step < size OR redo <> '{}')",
      [runId],
    );
    return rows.length > 0;
  }

  /** Writes ERROR for the next cells of the failing lanes, without a trip through a runner. Needs the run's lock. */
  async failNext({ id, plan }: PlannedRun): Promise<void> {
    await this.db.query(
      `WITH ${cutting('failing IS NOT NULL', `greatest(1, ${FAILED_AT_ONCE} / batch_size / (SELECT count(*) FROM lanes))`)}
       INSERT INTO results (run_id, cell, entry_row, candidate, status, error)
       SELECT $1, (step / $2 * $3 + candidate) * $2 + step % $2, step / $2, candidate, 'ERROR', failing
       FROM cut, generate_series(first_step, first_step + size - 1) step
       ON CONFLICT DO NOTHING`,
      [id, plan.trials, plan.candidates.length],
    );
  }

  /** Starts over any lane that has run out of batches while some of its cells have no final result. */
  async rewindIncomplete(runId: string): Promise<void> {
    await this.db.query(
      `UPDATE run_lanes lane SET next_step = 0, failing = NULL
       WHERE run_id = $1 AND open AND next_step >= size AND redo = '{}'
         AND NOT EXISTS (SELECT FROM run_batches WHERE run_id = $1 AND candidate = lane.candidate)
         AND size > (SELECT coalesce(sum(count), 0) FROM run_tallies
                     WHERE run_id = $1 AND candidate = lane.candidate AND status <> 'ANSWERED')`,
      [runId],
    );
  }

  /** Waits for any cut under way, so that the next statement sees its batches. */
  private async lock(runId: string): Promise<void> {
    await this.db.query('SELECT FROM run_lanes WHERE run_id = $1 ORDER BY candidate FOR NO KEY UPDATE', [
      runId,
    ]);
  }
}
