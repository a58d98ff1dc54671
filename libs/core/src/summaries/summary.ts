import { type CandidateRef, candidateRef } from '../plans/candidates.ts';
import { laneSizeOf } from '../plans/cells.ts';
import { planned, type PlannedRun } from '../plans/run-plan.ts';

/** Sums over one candidate's results on one dataset. They add up across datasets. */
export interface Totals {
  dataset: number;
  candidate: number;
  counted: number;
  /** Entries with a result that counts, and the sums of their means over trials. */
  entries: number;
  scoreSum: number;
  passSum: number;
  inputTokens: number;
  outputTokens: number;
  latencySum: number;
  latencyCount: number;
}

export interface Summary {
  candidate: CandidateRef;
  counted: number;
  total: number;
  meanScore: number | null;
  passRate: number | null;
  inputTokens: number;
  outputTokens: number;
  meanLatencyMs: number | null;
}

/** A mean that rests on less than this share of its results wins no ranking and passes no gate. */
export const ENOUGH_COUNTED = 0.95;

export function hasEnoughResults({ counted, total }: Pick<Summary, 'counted' | 'total'>): boolean {
  return counted >= total * ENOUGH_COUNTED - 1e-9;
}

function bestFirst(a: Summary, b: Summary): number {
  return (
    Number(hasEnoughResults(b)) - Number(hasEnoughResults(a)) ||
    (b.meanScore ?? -1) - (a.meanScore ?? -1) ||
    a.candidate.index - b.candidate.index
  );
}

/** One summary for each candidate, best first, over all of a run's datasets or the one with this index. */
export function summarise(run: PlannedRun, totals: readonly Totals[], dataset?: number): Summary[] {
  const { plan } = run;
  const total =
    dataset === undefined ? laneSizeOf(plan) : planned(plan.datasets[dataset]).rows.count * plan.trials;
  const summaries = plan.candidates.map((_, candidate): Summary => {
    const own = totals.filter((t) => t.candidate === candidate && t.dataset === (dataset ?? t.dataset));
    const sum = (field: keyof Totals): number => own.reduce((all, t) => all + t[field], 0);
    const mean = (field: keyof Totals, over: keyof Totals): number | null =>
      sum(over) > 0 ? sum(field) / sum(over) : null;
    return {
      candidate: candidateRef(run, candidate),
      counted: sum('counted'),
      total,
      meanScore: mean('scoreSum', 'entries'),
      passRate: mean('passSum', 'entries'),
      inputTokens: sum('inputTokens'),
      outputTokens: sum('outputTokens'),
      meanLatencyMs: mean('latencySum', 'latencyCount'),
    };
  });
  return summaries.toSorted(bestFirst);
}
