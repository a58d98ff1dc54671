import type { CellResult } from '#core/results/result';

/** A result with what places it in its run. `row` and `candidate` follow from the cell, and are there for SQL. */
export interface PlacedResult extends CellResult {
  row: number;
  candidate: number;
  /** Identifies what was asked, so that a later run can reuse the answer. */
  requestKey?: string;
  /** What an earlier run paid for the answer. */
  reusedCostUsd?: number | null;
}

const json = (value: object): string | null => (Object.keys(value).length > 0 ? JSON.stringify(value) : null);

/** Each column that a runner writes: its type, and where its value comes from. */
export const WRITTEN_COLUMNS: Record<string, [type: string, read: (result: PlacedResult) => unknown]> = {
  cell: ['int', (r) => r.cell],
  entry_row: ['int', (r) => r.row],
  candidate: ['smallint', (r) => r.candidate],
  request_key: ['uuid', (r) => r.requestKey],
  status: ['text', (r) => r.status],
  answer: ['text', (r) => r.answer],
  details: ['json', (r) => json(r.details)],
  score: ['float8', (r) => r.score],
  passed: ['boolean', (r) => r.passed],
  scores: ['json', (r) => json(r.scores)],
  error: ['text', (r) => r.error],
  latency_ms: ['int', (r) => r.latencyMs],
  input_tokens: ['bigint', (r) => r.answerSpend.inputTokens],
  output_tokens: ['bigint', (r) => r.answerSpend.outputTokens],
  cost_usd: ['float8', (r) => r.answerSpend.costUsd],
  reused_cost_usd: ['float8', (r) => r.reusedCostUsd],
  judge_input_tokens: ['bigint', (r) => r.judgeSpend.inputTokens],
  judge_output_tokens: ['bigint', (r) => r.judgeSpend.outputTokens],
  judge_cost_usd: ['float8', (r) => r.judgeSpend.costUsd],
};

/** Selects a row of `results` as a CellResult. */
export const CELL_RESULT = `
  cell, status, answer, coalesce(details, '{}') AS details, score, passed, coalesce(scores, '[]') AS scores, error,
  latency_ms AS "latencyMs",
  json_build_object('inputTokens', input_tokens, 'outputTokens', output_tokens, 'costUsd', cost_usd) AS "answerSpend",
  json_build_object('inputTokens', judge_input_tokens, 'outputTokens', judge_output_tokens, 'costUsd', judge_cost_usd)
    AS "judgeSpend"`;
