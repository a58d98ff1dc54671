import type { CandidateRef } from '../plans/candidates.ts';
import type { ResultStatus } from '../results/result.ts';
import type { ScorerSpec } from '../scorers/scorer.ts';
import type { Interval } from '../statistics/intervals.ts';
import type { PassAtK } from '../statistics/pass-at-k.ts';

export interface ScoreSummary {
  /** Results that count. */
  counted: number;
  meanScore: number | null;
  meanScoreInterval: Interval | null;
  /** Of the mean score, with the entry as the unit. */
  standardError: number | null;
  passRate: number | null;
  passRateInterval: Interval | null;
}

export interface ScorerSummary extends ScoreSummary {
  scorer: string;
  metrics: { name: string; value: number }[];
}

export type StatusCounts = Record<Lowercase<ResultStatus>, number>;

export interface Summary extends ScoreSummary {
  candidate: CandidateRef;
  total: number;
  statusCounts: StatusCounts;
  passAtK: PassAtK[];
  /** Every scorer in order. The first repeats the summary's own figures. */
  scorers: ScorerSummary[];
  inputTokens: number | null;
  outputTokens: number | null;
  costUsd: number | null;
  meanLatencyMs: number | null;
  latencyP50Ms: number | null;
  latencyP95Ms: number | null;
  latencyP99Ms: number | null;
}

/** A run's summaries over all its datasets, and over each. All are best first. */
export interface RunSummaries {
  overall: Summary[];
  byDataset: Summary[][];
}

export interface Segment {
  value: string;
  entryCount: number;
  summaries: Summary[];
}

/** A mean that rests on less than this share of its results wins no ranking and passes no gate. */
const ENOUGH_COUNTED = 0.95;

export function hasEnoughResults({ counted, total }: Pick<Summary, 'counted' | 'total'>): boolean {
  return counted >= total * ENOUGH_COUNTED - 1e-9;
}

export function bestFirst(a: Summary, b: Summary): number {
  return (
    Number(hasEnoughResults(b)) - Number(hasEnoughResults(a)) ||
    (b.meanScore ?? -1) - (a.meanScore ?? -1) ||
    a.candidate.index - b.candidate.index
  );
}

export function passes({ passAt }: Pick<ScorerSpec, 'passAt'>, value: number): boolean {
  return value >= passAt - 1e-9;
}
