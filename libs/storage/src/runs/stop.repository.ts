import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';

/** A model that is no longer called in one of its roles, answering or judging, until its run is resumed. */
export interface Stop {
  runId: string;
  role: string;
  reason: string;
}

@Injectable()
export class StopRepository {
  constructor(private readonly db: Database) {}

  async add({ runId, role, reason }: Stop): Promise<void> {
    await this.db.query('INSERT INTO run_stops VALUES ($1, $2, $3) ON CONFLICT DO NOTHING', [
      runId,
      role,
      reason,
    ]);
  }

  of(runIds: readonly string[]): Promise<(Stop & { resumes: number })[]> {
    return this.db.query(
      `SELECT run_id AS "runId", role, reason, resumes FROM run_stops JOIN runs ON id = run_id
       WHERE run_id = ANY ($1) ORDER BY role`,
      [runIds],
    );
  }

  async clear(runId: string): Promise<void> {
    await this.db.query('DELETE FROM run_stops WHERE run_id = $1', [runId]);
  }
}
