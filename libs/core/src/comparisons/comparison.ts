import { setImmediate as breathe } from 'node:timers/promises';
import type { CandidateRef } from '../plans/candidates.ts';
import { holm, type PairedDifference, pairedDifference } from '../statistics/paired.ts';
import type { CandidateScores } from './score-sheet.ts';

export const LEVEL = 0.05;

/** The tolerated drop in score, where a caller gives none. */
export const DEFAULT_MARGIN = 0.02;

/** `pValue` is Holm-corrected across the list that the comparison came in. */
export interface Comparison extends PairedDifference {
  a: CandidateRef;
  b: CandidateRef;
  significant: boolean;
}

type Side = Pick<CandidateScores, 'candidate' | 'scores'>;

/** How many entries are compared before other work gets a turn. */
const ENTRIES_A_TURN = 200_000;

/** Compares each pair, whose scores must be in the same order of entries. */
export async function comparePairs(pairs: readonly (readonly [a: Side, b: Side])[]): Promise<Comparison[]> {
  const compared: Comparison[] = [];
  let done = 0;
  for (const [a, b] of pairs) {
    compared.push({
      a: a.candidate,
      b: b.candidate,
      significant: false,
      ...pairedDifference(a.scores, b.scores),
    });
    done += a.scores.length + 1000;
    if (done < ENTRIES_A_TURN) continue;
    done = 0;
    await breathe();
  }
  const corrected = holm(compared.map(({ pValue }) => pValue));
  // In place, since 1,000 candidates make half a million pairs.
  for (const [at, comparison] of compared.entries()) {
    comparison.pValue = corrected[at] ?? null;
    comparison.significant = comparison.pValue !== null && comparison.pValue < LEVEL;
  }
  return compared;
}

/** Every pair, in the order of the run's candidates. */
export function compareAll(candidates: readonly Side[]): Promise<Comparison[]> {
  return comparePairs(candidates.flatMap((a, at) => candidates.slice(at + 1).map((b) => [a, b] as const)));
}

/** The same comparison as `a` minus `b`. */
export function reversed(comparison: Comparison): Comparison {
  const { a, b, difference, interval, wins, losses } = comparison;
  return {
    ...comparison,
    a: b,
    b: a,
    difference: difference === null ? null : -difference,
    interval: interval && { low: -interval.high, high: -interval.low },
    wins: losses,
    losses: wins,
  };
}
