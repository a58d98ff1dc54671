import type { RunPlan } from '../plans/run-plan.ts';

/** Some results of one run in the order of their cells, as columns of numbers. NaN stands for null. */
export type Columns<Name extends Measure> = Record<Name | 'cell', Float64Array>;

export const MEASURES = [
  'status',
  'score',
  'passed',
  'latency',
  'inputTokens',
  'outputTokens',
  'cost',
] as const;

/** `status` is an index into RESULT_STATUSES, and `passed` 0 or 1. */
export type Measure = (typeof MEASURES)[number];

export interface ResultColumns extends Columns<Measure> {
  /** The values of each scorer after the first. */
  otherScores: Float64Array[];
  /** For each scorer that measures more than its value, what else it measured of each result. */
  metrics: ((Record<string, number> | null)[] | null)[];
}

/** Visits each candidate's trials at each entry, which are the items from `from` up to `to` of every column. */
export function forEachTry(
  { trials, candidates }: RunPlan,
  cells: Float64Array,
  visit: (row: number, candidate: number, from: number, to: number) => void,
): void {
  for (let from = 0, to = 0; from < cells.length; from = to) {
    const pair = Math.floor((cells[from] ?? 0) / trials);
    while (to < cells.length && (cells[to] ?? 0) < (pair + 1) * trials) to++;
    visit(Math.floor(pair / candidates.length), pair % candidates.length, from, to);
  }
}
