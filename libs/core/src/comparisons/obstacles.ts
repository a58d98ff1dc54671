import { quoted } from '../errors.ts';
import { formatCount } from '../limits.ts';
import { hasEnoughResults } from '../summaries/summary.ts';
import type { CandidatePair } from './candidate-pairs.ts';
import type { CandidateScores, ScoreSheet } from './score-sheet.ts';
import { scoringDifference } from './scoring-identity.ts';

function lostResults(where: string, { candidate, counted, total }: CandidateScores): string | null {
  if (hasEnoughResults({ counted, total })) return null;
  return (
    `Only ${formatCount(counted)} of the ${formatCount(total)} results of ${quoted(candidate.label)} in the ${where} ` +
    `count, which is under 95%: the rest are errors or unscored. Resume the ${where}.`
  );
}

function unfinished(where: string, { status }: ScoreSheet): string | null {
  // A run that failed has lost its results, which says more.
  if (status === 'COMPLETED' || status === 'FAILED') return null;
  return `The ${where} is ${status}, and only a completed run gets a verdict.`;
}

/** What keeps two runs from being compared, however their scores fell. */
export function obstacle(baseline: ScoreSheet, run: ScoreSheet, pairs: CandidatePair[]): string | null {
  const scoring = scoringDifference(baseline.scoring, run.scoring);
  if (scoring) return `${scoring} Rescore one run with the other's scorers.`;
  if (pairs.length === 0)
    return 'No candidate of the run has its like in the baseline. Name the `pairs` to compare.';
  const problems = [
    unfinished('run', run),
    unfinished('baseline', baseline),
    ...pairs.flatMap(([a, b]) => [lostResults('run', b), lostResults('baseline', a)]),
  ];
  return problems.find((problem) => problem !== null) ?? null;
}

/** Each run may have 95% of its results, and still have lost the very entries that the two share. */
export function pairingObstacle(
  pairs: CandidatePair[],
  baselineRows: Int32Array,
  shared: number,
): string | null {
  if (shared === 0) return 'The two runs share no entry with the same content.';
  for (const [a, b] of pairs) {
    for (const [where, { candidate, scores }] of [
      ['baseline', a],
      ['run', b],
    ] as const) {
      const counted = baselineRows.reduce(
        (sum, match, row) => sum + Number(match >= 0 && !Number.isNaN(scores[row])),
        0,
      );
      if (hasEnoughResults({ counted, total: shared })) continue;
      return (
        `Only ${formatCount(counted)} of the ${formatCount(shared)} shared entries count for ${quoted(candidate.label)} ` +
        `in the ${where}, which is under 95%: the rest are errors or unscored.`
      );
    }
  }
  return null;
}
