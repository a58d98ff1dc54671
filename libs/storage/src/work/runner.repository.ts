import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';

/** The live runners. Removing one frees its batches. */
@Injectable()
export class RunnerRepository {
  constructor(private readonly db: Database) {}

  /** `waits` says, by run, what this runner's calls are waiting for. */
  async heartbeat(id: string, waits: Record<string, string>): Promise<void> {
    await this.db.query(
      'INSERT INTO runners (id, waits) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET seen_at = now(), waits = $2',
      [id, JSON.stringify(waits)],
    );
  }

  async remove(id: string): Promise<void> {
    await this.db.query('DELETE FROM runners WHERE id = $1', [id]);
  }

  async removeSilent(forMs: number): Promise<void> {
    await this.db.query("DELETE FROM runners WHERE seen_at < now() - $1 * interval '1 millisecond'", [forMs]);
  }
}
