import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';

/** Consecutive cells of one lane, which one runner owns at a time. */
export interface Batch {
  id: number;
  runId: string;
  attempt: number;
  candidate: number;
  firstStep: number;
  size: number;
  /** How many runners have taken it and not handed it back, this one included. */
  takes: number;
}

@Injectable()
export class BatchRepository {
  constructor(private readonly db: Database) {}

  /** Null if another runner has the batch or it is gone, which makes a repeated job harmless. */
  async claim(id: number, runnerId: string): Promise<Batch | null> {
    const [batch] = await this.db.query<Batch>(
      `UPDATE run_batches b SET owner = $2, takes = takes + 1, touched_at = now()
       FROM runs WHERE b.id = $1 AND owner IS NULL AND runs.id = run_id
       RETURNING b.id, run_id AS "runId", attempt, candidate, first_step AS "firstStep", size, takes`,
      [id, runnerId],
    );
    return batch ?? null;
  }

  /** All its cells are under way, so it no longer counts against its lane's window. */
  async markBegun(id: number): Promise<void> {
    await this.db.query('UPDATE run_batches SET begun = true WHERE id = $1', [id]);
  }

  async close(id: number): Promise<void> {
    await this.db.query('DELETE FROM run_batches WHERE id = $1', [id]);
  }

  /** Gives up all of a runner's batches, with no blame attached, and gives their ids. */
  async handBack(runnerId: string): Promise<number[]> {
    return this.ids('UPDATE run_batches SET owner = NULL, takes = takes - 1 WHERE owner = $1 RETURNING id', [
      runnerId,
    ]);
  }

  /** The batches that a runner owns. Any that it does not know of, as when a claim's reply was lost, are freed. */
  async reconcile(runnerId: string, known: number[]): Promise<number[]> {
    return this.ids(
      `WITH forgotten AS (
         UPDATE run_batches SET owner = NULL
         WHERE owner = $1 AND id <> ALL ($2) AND touched_at < now() - interval '3 seconds' RETURNING id)
       SELECT id FROM run_batches WHERE owner = $1 EXCEPT SELECT id FROM forgotten`,
      [runnerId, known],
    );
  }

  /** Batches that nobody has taken for a while: their job was lost, or their runner. */
  takeStranded(): Promise<number[]> {
    return this.ids(
      `UPDATE run_batches SET touched_at = now() WHERE id IN (
         SELECT id FROM run_batches WHERE owner IS NULL AND touched_at < now() - interval '1.5 seconds'
         FOR UPDATE SKIP LOCKED)
       RETURNING id`,
      [],
    );
  }

  private async ids(sql: string, parameters: unknown[]): Promise<number[]> {
    return (await this.db.query<{ id: number }>(sql, parameters)).map(({ id }) => id);
  }
}
