import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';

export interface Baseline {
  /** The run may have been deleted since. */
  runId: string;
  margin: number;
}

@Injectable()
export class BaselineRepository {
  constructor(private readonly db: Database) {}

  readonly findMany = async (evaluationIds: readonly string[]): Promise<(Baseline | null)[]> => {
    const rows = await this.db.query<Baseline & { id: string }>(
      'SELECT evaluation_id AS id, run_id AS "runId", margin FROM baselines WHERE evaluation_id = ANY ($1)',
      [evaluationIds],
    );
    return evaluationIds.map((id) => rows.find((row) => row.id === id) ?? null);
  };

  async set(evaluationId: string, { runId, margin }: Baseline): Promise<void> {
    await this.db.query(
      `INSERT INTO baselines (evaluation_id, run_id, margin) VALUES ($1, $2, $3)
       ON CONFLICT (evaluation_id) DO UPDATE SET run_id = $2, margin = $3`,
      [evaluationId, runId, margin],
    );
  }

  async clear(evaluationId: string): Promise<void> {
    await this.db.query('DELETE FROM baselines WHERE evaluation_id = $1', [evaluationId]);
  }
}
