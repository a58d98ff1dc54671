import { Injectable } from '@nestjs/common';
import type { SeenUsage } from '#core/costs/estimate';
import { Database } from '../database/database.ts';

const SAMPLE = 20_000;

const spread = (column: string): string =>
  `CASE WHEN count(${column}) > 0 THEN
     json_build_object('count', count(${column}), 'mean', avg(${column}), 'deviation', stddev_samp(${column})) END`;

@Injectable()
export class UsageRepository {
  constructor(private readonly db: Database) {}

  /** The tokens that each candidate's first results used. */
  seenIn(runId: string): Promise<(SeenUsage & { candidate: number })[]> {
    return this.db.query(
      `SELECT candidate, ${spread('input_tokens')} AS input, ${spread('output_tokens')} AS output,
              ${spread('judge_input_tokens')} AS "judgeInput", ${spread('judge_output_tokens')} AS "judgeOutput"
       FROM (SELECT * FROM results WHERE run_id = $1 ORDER BY cell LIMIT ${SAMPLE}) first
       WHERE status = 'SCORED' GROUP BY candidate`,
      [runId],
    );
  }
}
