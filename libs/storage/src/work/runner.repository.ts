import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';

/** By run, what one runner's calls are waiting for, and the providers that it finds to be down. */
export type Waits = Record<string, { reason: string; down: string[] }>;

/** The live runners. Removing one frees its batches. */
@Injectable()
export class RunnerRepository {
  constructor(private readonly db: Database) {}

  /** Records this runner's waits, and gives those of the others. */
  async heartbeat(id: string, waits: Waits): Promise<Waits[]> {
    const others = await this.db.query<{ waits: Waits }>(
      `WITH beat AS (
         INSERT INTO runners (id, waits) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET seen_at = now(), waits = $2)
       SELECT waits FROM runners WHERE id <> $1`,
      [id, JSON.stringify(waits)],
    );
    return others.map((other) => other.waits);
  }

  async remove(id: string): Promise<void> {
    await this.db.query('DELETE FROM runners WHERE id = $1', [id]);
  }

  async removeSilent(forMs: number): Promise<void> {
    await this.db.query("DELETE FROM runners WHERE seen_at < now() - $1 * interval '1 millisecond'", [forMs]);
  }
}
