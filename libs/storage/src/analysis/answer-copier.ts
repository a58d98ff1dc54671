import { Injectable } from '@nestjs/common';
import { cellCountOf } from '#core/plans/cells';
import type { PlannedRun } from '#core/plans/run-plan';
import { Database } from '../database/database.ts';

const NO_ANSWER = 'The run that was rescored has no answer here.';

@Injectable()
export class AnswerCopier {
  constructor(private readonly db: Database) {}

  /**
   * Gives every cell of a new run the source's answer, unscored, or the reason that it has none. With no cell left
   * empty, a runner has nothing to ask a candidate.
   */
  async copy(sourceId: string, { id, plan }: PlannedRun): Promise<void> {
    // As text, since PostgreSQL refuses to read JSON that escapes a NUL. Of two equal keys, the last is read.
    const marked = `(coalesce(left(details::text, -1) || ',', '{') || '"reusedFrom":"' || run_id || '"}')::json`;
    await this.db.query(
      `INSERT INTO results (run_id, cell, entry_row, candidate, status, answer, details, score, passed, error,
                            latency_ms, input_tokens, output_tokens, cost_usd, reused_cost_usd, request_key)
       SELECT $2, cell, cell / $4 / $5, cell / $4 % $5,
              CASE WHEN answer IS NOT NULL THEN 'ANSWERED' ELSE coalesce(status, 'ERROR') END,
              answer, CASE WHEN answer IS NOT NULL THEN ${marked} END,
              CASE WHEN answer IS NULL THEN score END, CASE WHEN answer IS NULL THEN passed END,
              CASE WHEN answer IS NULL THEN coalesce(error, $6) END,
              latency_ms, input_tokens, output_tokens, cost_usd * 0, coalesce(reused_cost_usd, cost_usd), request_key
       FROM generate_series(0, $3::int - 1) AS cell
       LEFT JOIN LATERAL (SELECT run_id, status, answer, details, score, passed, error, latency_ms, input_tokens,
                                 output_tokens, cost_usd, reused_cost_usd, request_key
                          FROM results WHERE run_id = $1 AND results.cell = cell.cell LIMIT 1) source ON true`,
      [sourceId, id, cellCountOf(plan), plan.trials, plan.candidates.length, NO_ANSWER],
    );
  }
}
