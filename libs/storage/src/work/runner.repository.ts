import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';

/** The live runners. Removing one frees its batches. */
@Injectable()
export class RunnerRepository {
  constructor(private readonly db: Database) {}

  async heartbeat(id: string): Promise<void> {
    await this.db.query(
      'INSERT INTO runners (id) VALUES ($1) ON CONFLICT (id) DO UPDATE SET seen_at = now()',
      [id],
    );
  }

  async remove(id: string): Promise<void> {
    await this.db.query('DELETE FROM runners WHERE id = $1', [id]);
  }

  async removeSilent(forMs: number): Promise<void> {
    await this.db.query("DELETE FROM runners WHERE seen_at < now() - $1 * interval '1 millisecond'", [forMs]);
  }
}
