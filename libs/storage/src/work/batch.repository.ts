import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';

/** Consecutive cells of one lane, which one runner owns at a time. */
export interface Batch {
  id: number;
  runId: string;
  /** How often its run had been resumed when it was claimed. */
  resumes: number;
  candidate: number;
  firstStep: number;
  size: number;
  /** How many runners have taken it and not handed it back, this one included. */
  takes: number;
}

const IN_ACTIVE_RUN = "runs.id = b.run_id AND runs.status IN ('QUEUED', 'RUNNING')";

@Injectable()
export class BatchRepository {
  constructor(private readonly db: Database) {}

  /**
   * Null if another runner has the batch or it is gone, which makes a repeated job harmless. `full` if this runner
   * already has `mostWaiting` batches of the lane that it has not begun.
   */
  async claim(id: number, runnerId: string, mostWaiting: number | null): Promise<Batch | 'full' | null> {
    const [batch] = await this.db.query<Batch | { id: null }>(
      `WITH offered AS (
         SELECT b.id, resumes, NOT begun AND $3::int <= (
           SELECT count(*) FROM run_batches mine
           WHERE mine.run_id = b.run_id AND mine.candidate = b.candidate AND mine.owner = $2 AND NOT mine.begun) AS full
         FROM run_batches b JOIN runs ON ${IN_ACTIVE_RUN} WHERE b.id = $1 AND owner IS NULL
       ), claimed AS (
         UPDATE run_batches b SET owner = $2, takes = takes + 1, stale = false, touched_at = now()
         FROM offered WHERE b.id = offered.id AND owner IS NULL AND offered.full IS NOT TRUE
         RETURNING b.id, run_id AS "runId", resumes, candidate, first_step AS "firstStep", size, takes)
       SELECT claimed.* FROM offered LEFT JOIN claimed ON true`,
      [id, runnerId, mostWaiting],
    );
    return batch?.id === null ? 'full' : (batch ?? null);
  }

  /** All its cells are under way, so it no longer counts against its lane's window. */
  async markBegun(id: number): Promise<void> {
    await this.db.query('UPDATE run_batches SET begun = true WHERE id = $1', [id]);
  }

  /** False if it is no longer this runner's, or its run was resumed meanwhile and some cells may be open again. */
  async close(id: number, runnerId: string): Promise<boolean> {
    const closed = await this.ids(
      'DELETE FROM run_batches WHERE id = $1 AND owner = $2 AND NOT stale RETURNING id',
      [id, runnerId],
    );
    return closed.length > 0;
  }

  /** Gives a batch up with no blame attached, and gives its id if it was this runner's. */
  handBack(id: number, runnerId: string): Promise<number[]> {
    return this.ids(
      'UPDATE run_batches SET owner = NULL, takes = takes - 1 WHERE id = $1 AND owner = $2 RETURNING id',
      [id, runnerId],
    );
  }

  /**
   * The batches that a runner owns, and whether it should go on with each. Any that it does not know of, as when
   * a claim's reply was lost, are freed.
   */
  async reconcile(runnerId: string, known: number[]): Promise<Map<number, boolean>> {
    const rows = await this.db.query<{ id: number; wanted: boolean }>(
      `WITH forgotten AS (
         UPDATE run_batches SET owner = NULL
         WHERE owner = $1 AND id <> ALL ($2) AND touched_at < now() - interval '3 seconds')
       SELECT id, NOT stale AND EXISTS (SELECT FROM runs WHERE ${IN_ACTIVE_RUN}) AS wanted
       FROM run_batches b WHERE owner = $1`,
      [runnerId, known],
    );
    return new Map(rows.map(({ id, wanted }) => [id, wanted]));
  }

  /** Batches that nobody has taken for a while: their job was lost, or their runner. */
  takeStranded(): Promise<number[]> {
    return this.ids(
      `UPDATE run_batches SET touched_at = now() WHERE id IN (
         SELECT b.id FROM run_batches b JOIN runs ON ${IN_ACTIVE_RUN}
         WHERE owner IS NULL AND touched_at < now() - interval '1.5 seconds'
         FOR UPDATE OF b SKIP LOCKED)
       RETURNING id`,
      [],
    );
  }

  unowned(runId: string): Promise<number[]> {
    return this.ids('SELECT id FROM run_batches WHERE run_id = $1 AND owner IS NULL ORDER BY id', [runId]);
  }

  private async ids(sql: string, parameters: unknown[]): Promise<number[]> {
    return (await this.db.query<{ id: number }>(sql, parameters)).map(({ id }) => id);
  }
}
