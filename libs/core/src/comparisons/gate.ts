import { quoted, quotedList } from '../errors.ts';
import { formatCount } from '../limits.ts';
import type { CandidateRef } from '../plans/candidates.ts';
import { planned } from '../plans/run-plan.ts';
import { SAME, tidy } from '../statistics/moments.ts';
import { type CandidatePair, type NamedPair, pairCandidates } from './candidate-pairs.ts';
import { comparePairs, type Comparison } from './comparison.ts';
import { entriesToShow, figure, largestDrop, restsOnLittle } from './margin.ts';
import { obstacle, pairingObstacle } from './obstacles.ts';
import type { ScoreSheet } from './score-sheet.ts';

export type Verdict = 'PASS' | 'FAIL' | 'INCONCLUSIVE';

/** A run's verdict against a baseline. It is small enough to go in an event. */
export interface Gate {
  baselineId: string;
  margin: number;
  verdict: Verdict;
  reason: string;
  /** False where something other than chance keeps it from a verdict. */
  comparable: boolean;
  smallestPassingMargin: number | null;
  entriesNeeded: number | null;
  /** `a` is from the baseline. */
  comparisons: Comparison[];
}

/** An entry on which a candidate scored lower than in the baseline. */
export interface Regression {
  /** In the run. */
  row: number;
  candidate: CandidateRef;
  baselineScore: number;
  score: number;
  difference: number;
}

export interface RunComparison extends Gate {
  /** Worst first. Worked out only when asked for. */
  regressions: () => Regression[];
}

export interface GateOptions {
  margin: number;
  pairs?: readonly NamedPair[] | null;
}

export function noVerdict(baselineId: string, margin: number, reason: string): Gate {
  const unknown = { smallestPassingMargin: null, entriesNeeded: null, comparisons: [] };
  return { baselineId, margin, verdict: 'INCONCLUSIVE', reason, comparable: false, ...unknown };
}

function verdictOn(comparison: Comparison, margin: number): Verdict {
  if ((largestDrop(comparison) ?? Infinity) < margin) return 'PASS';
  return comparison.interval && comparison.interval.high < -margin ? 'FAIL' : 'INCONCLUSIVE';
}

function describe({ b, difference, interval, pairedEntries }: Comparison): string {
  if (!interval) return `${quoted(b.label)} shares only one entry with the baseline, which is too few.`;
  return (
    `${quoted(b.label)} changed by ${figure(difference ?? 0)} ` +
    `(95% interval ${figure(interval.low)} to ${figure(interval.high)}) on ${formatCount(pairedEntries)} entries.`
  );
}

function decide(
  comparisons: Comparison[],
  margin: number,
): Omit<Gate, 'baselineId' | 'margin' | 'comparisons'> {
  const having = (verdict: Verdict): Comparison[] =>
    comparisons.filter((c) => verdictOn(c, margin) === verdict);
  const tell = (some: Comparison[]): string => some.slice(0, 5).map(describe).join(' ');
  const drop = Math.max(...comparisons.map((comparison) => largestDrop(comparison) ?? Infinity));
  const smallestPassingMargin = drop < 1 ? Math.max(0, Math.floor(drop * 1000 + 1) / 1000) : null;
  const known = { comparable: true, smallestPassingMargin, entriesNeeded: null };

  const [failed, open] = [having('FAIL'), having('INCONCLUSIVE')];
  if (failed.length > 0)
    return {
      ...known,
      verdict: 'FAIL',
      reason: `The score dropped by more than the margin of ${margin}. ${tell(failed)}`,
    };
  if (open.length === 0)
    return {
      ...known,
      verdict: 'PASS',
      reason: `Any drop is less than the margin of ${margin}. ${tell(comparisons)}`,
    };

  const needs = open.map((comparison) =>
    entriesToShow(Math.abs((comparison.difference ?? 0) + margin), comparison),
  );
  const entriesNeeded = needs.includes(null) ? null : Math.max(...needs.map(Number));
  const sentences = [
    `Too few entries to tell whether the score dropped by more than the margin of ${margin}.`,
    tell(open),
    ...(open.some((one) => restsOnLittle(one) && (one.interval?.low ?? -1) > -margin)
      ? ['So few entries, or so few that changed, make an interval look narrower than it is.']
      : []),
    ...(smallestPassingMargin === null ? [] : [`A margin of ${smallestPassingMargin} would pass.`]),
    ...(entriesNeeded === null ? [] : [`About ${formatCount(entriesNeeded)} entries would decide.`]),
  ];
  return { ...known, verdict: 'INCONCLUSIVE', entriesNeeded, reason: sentences.join(' ') };
}

function regressionsIn(pairs: CandidatePair[]): Regression[] {
  const regressions: Regression[] = [];
  for (const [a, { candidate, scores }] of pairs) {
    for (const [row, score] of scores.entries()) {
      const baselineScore = a.scores[row] ?? NaN;
      if (score < baselineScore - SAME)
        regressions.push({ row, candidate, baselineScore, score, difference: tidy(score - baselineScore) });
    }
  }
  return regressions.sort((x, y) => x.difference - y.difference || x.row - y.row);
}

/** What the verdict does not cover. */
function omissions(
  baseline: ScoreSheet,
  run: ScoreSheet,
  shared: number,
  comparisons: Comparison[],
): string[] {
  const unshared = ({ candidates }: ScoreSheet): number => planned(candidates[0]).scores.length - shared;
  const entries = {
    'Entries left out, as new or changed since the baseline': unshared(run),
    "The baseline's entries that the run lacks": unshared(baseline),
    'Entries left out, as errors or unscored':
      shared - Math.min(...comparisons.map(({ pairedEntries }) => pairedEntries)),
  };
  const alone = ({ candidates }: ScoreSheet, side: 'a' | 'b'): string[] =>
    candidates.flatMap(({ candidate: { id, label } }) =>
      comparisons.some((one) => one[side].id === id) ? [] : label,
    );
  const candidates = {
    'Not compared': alone(run, 'b'),
    "Not compared, of the baseline's": alone(baseline, 'a'),
  };
  return [
    ...Object.entries(entries).flatMap(([what, count]) =>
      count > 0 ? `${what}: ${formatCount(count)}.` : [],
    ),
    ...Object.entries(candidates).flatMap(([what, labels]) =>
      labels.length > 0 ? `${what}: ${quotedList(labels)}.` : [],
    ),
  ];
}

/** `baselineRows` gives, for each row of the run, the baseline's row with the same content, or -1. */
export async function compareRuns(
  baseline: ScoreSheet,
  run: ScoreSheet,
  baselineRows: Int32Array,
  { margin, pairs: names }: GateOptions,
): Promise<RunComparison> {
  const pairs = pairCandidates(baseline, run, names).map(([a, b]): CandidatePair => {
    const scores = Float64Array.from(baselineRows, (row) => a.scores[row] ?? NaN);
    return [{ ...a, scores }, b];
  });
  const comparisons = await comparePairs(pairs);
  const shared = baselineRows.reduce((count, row) => count + Number(row >= 0), 0);
  const details = { comparisons, regressions: (): Regression[] => regressionsIn(pairs) };

  const problem = obstacle(baseline, run, pairs) ?? pairingObstacle(pairs, baselineRows, shared);
  if (problem) return { ...noVerdict(baseline.runId, margin, problem), ...details };
  const decision = decide(comparisons, margin);
  const reason = [decision.reason, ...omissions(baseline, run, shared, comparisons)].join(' ');
  return { baselineId: baseline.runId, margin, ...decision, reason, ...details };
}
