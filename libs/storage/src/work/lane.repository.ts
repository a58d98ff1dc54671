import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';

export interface LaneLayout {
  candidates: number;
  /** Cells in each lane, and in each batch cut from it. */
  size: number;
  batchSize: number;
}

/**
 * A lane is one candidate's cells of an active run, and how far they have been cut into batches. Each lane is
 * fed by itself, so one candidate's slow provider holds up no other.
 */
@Injectable()
export class LaneRepository {
  constructor(private readonly db: Database) {}

  async open(runId: string, { candidates, size, batchSize }: LaneLayout): Promise<void> {
    await this.db.query(
      `INSERT INTO run_lanes (run_id, candidate, size, batch_size)
       SELECT $1, candidate, $3, $4 FROM generate_series(0, $2::int - 1) candidate`,
      [runId, candidates, size, batchSize],
    );
  }

  /** Withdraws all of a run's work: its batches go with its lanes. */
  async close(runId: string): Promise<void> {
    await this.db.query(
      `DELETE FROM run_lanes WHERE (run_id, candidate) IN
         (SELECT run_id, candidate FROM run_lanes WHERE run_id = $1 ORDER BY candidate FOR UPDATE)`,
      [runId],
    );
  }

  /** Cuts batches until each lane (or the one named) has `perRunner` waiting for each runner. Gives their ids. */
  async cutBatches(runId: string, candidate: number | null, perRunner: number): Promise<number[]> {
    const rows = await this.db.query<{ id: number }>(
      `WITH lanes AS (
         SELECT * FROM run_lanes
         WHERE run_id = $1 AND candidate = coalesce($2, candidate) AND next_step < size
         ORDER BY candidate FOR NO KEY UPDATE
       ), cut AS (
         SELECT candidate, next_step + n * batch_size AS first_step,
                least(batch_size, size - next_step - n * batch_size) AS size
         FROM lanes, generate_series(0, (
           $3::int * greatest(1, (SELECT count(*) FROM runners)) - 1
           - (SELECT count(*) FROM run_batches b WHERE run_id = $1 AND b.candidate = lanes.candidate AND NOT begun)
         )::int) n
         WHERE next_step + n * batch_size < size
       ), advanced AS (
         UPDATE run_lanes SET next_step = reached.step
         FROM (SELECT candidate, max(first_step + size) AS step FROM cut GROUP BY candidate) reached
         WHERE run_id = $1 AND run_lanes.candidate = reached.candidate
       )
       INSERT INTO run_batches (run_id, candidate, first_step, size)
       SELECT $1, candidate, first_step, size FROM cut ORDER BY candidate, first_step
       RETURNING id`,
      [runId, candidate, perRunner],
    );
    return rows.map(({ id }) => id);
  }

  /** Starts over any lane that has run out of batches while some of its cells have no final result. */
  async rewindIncomplete(runId: string): Promise<void> {
    await this.db.query(
      `UPDATE run_lanes lane SET next_step = 0
       WHERE run_id = $1 AND next_step >= size
         AND NOT EXISTS (SELECT FROM run_batches WHERE run_id = $1 AND candidate = lane.candidate)
         AND size > (SELECT coalesce(sum(count), 0) FROM run_tallies
                     WHERE run_id = $1 AND candidate = lane.candidate AND status <> 'ANSWERED')`,
      [runId],
    );
  }
}
