import { Injectable } from '@nestjs/common';
import type { Opinions } from '#core/statistics/agreement';
import { Database } from '../database/database.ts';

export interface ResultKey {
  runId: string;
  cell: number;
}

export interface Review {
  score: number;
  passed: boolean;
  reason: string;
  reviewer: string | null;
  keyName: string;
}

export interface Override extends Review {
  createdAt: Date;
  originalScore: number | null;
  originalPassed: boolean | null;
}

/**
 * The first $2 cells, in one fixed random order, of those that the scorer itself gave a score. No review changes
 * it, so a longer sample only adds to a shorter one.
 */
const SAMPLE = `
  SELECT cell FROM results WHERE run_id = $1 AND status = 'SCORED'
    AND cell NOT IN (SELECT cell FROM overrides WHERE run_id = $1 AND original_score IS NULL)
  ORDER BY hashint4extended(cell, hashtextextended(run_id::text, 0)), cell LIMIT $2`;

/** People's scores. Each replaces its result's own, so all that reads results follows. Hold the run's lock to write. */
@Injectable()
export class OverrideRepository {
  constructor(private readonly db: Database) {}

  readonly findMany = async (keys: readonly ResultKey[]): Promise<(Override | null)[]> => {
    const rows = await this.db.query<Override & { place: number }>(
      `SELECT place, score, passed, reason, reviewer, key_name AS "keyName", created_at AS "createdAt",
              original_score AS "originalScore", original_passed AS "originalPassed"
       FROM unnest($1::uuid[], $2::int[]) WITH ORDINALITY AS wanted (run_id, cell, place) JOIN overrides USING (run_id, cell)`,
      [keys.map(({ runId }) => runId), keys.map(({ cell }) => cell)],
    );
    const byPlace = new Map(rows.map((row) => [row.place, row]));
    return keys.map((_, at) => byPlace.get(at + 1) ?? null);
  };

  /** A second override replaces the first, and keeps the scorer's own score. */
  async set({ runId, cell }: ResultKey, { score, passed, reason, reviewer, keyName }: Review): Promise<void> {
    await this.db.query(
      `WITH kept AS (
         INSERT INTO overrides
           (run_id, cell, score, passed, reason, reviewer, key_name, original_score, original_passed, original_error)
         SELECT run_id, cell, $3, $4, $5, $6, $7, score, passed, error FROM results WHERE run_id = $1 AND cell = $2
         ON CONFLICT (run_id, cell)
         DO UPDATE SET score = $3, passed = $4, reason = $5, reviewer = $6, key_name = $7, created_at = now())
       UPDATE results SET status = 'SCORED', score = $3, passed = $4, error = NULL WHERE run_id = $1 AND cell = $2`,
      [runId, cell, score, passed, reason, reviewer, keyName],
    );
  }

  async remove({ runId, cell }: ResultKey): Promise<void> {
    await this.db.query(
      `WITH removed AS (DELETE FROM overrides WHERE run_id = $1 AND cell = $2 RETURNING *)
       UPDATE results SET score = original_score, passed = original_passed, error = original_error,
                          status = CASE WHEN original_score IS NULL THEN 'UNSCORED' ELSE 'SCORED' END
       FROM removed WHERE results.run_id = $1 AND results.cell = $2`,
      [runId, cell],
    );
  }

  async sample(runId: string, size: number): Promise<number[]> {
    return (await this.db.query<{ cell: number }>(SAMPLE, [runId, size])).map(({ cell }) => cell);
  }

  /** Both opinions of each reviewed result that the scorer scored, or of those among these cells. */
  opinions(runId: string, cells: readonly number[] | null): Promise<Opinions[]> {
    return this.db.query<Opinions>(
      `SELECT original_score AS "judgeScore", original_passed AS "judgePassed", score, passed FROM overrides
       WHERE run_id = $1 AND original_score IS NOT NULL AND ($2::int[] IS NULL OR cell = ANY ($2))`,
      [runId, cells],
    );
  }
}
