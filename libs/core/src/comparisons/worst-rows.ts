import { planned } from '../plans/run-plan.ts';
import { meanOfKnown } from '../statistics/moments.ts';
import type { ScoreSheet } from './score-sheet.ts';

/** The `most` worst rows, by the mean over candidates. In a completed run, one with no score at all is the worst. */
export function worstRows({ candidates, status }: ScoreSheet, most: number): number[] {
  const unscored = status === 'COMPLETED' ? -1 : 2;
  const means = planned(candidates[0]).scores.map(
    (_, row) => meanOfKnown(candidates.map(({ scores }) => scores[row] ?? NaN)) ?? unscored,
  );
  const cutOff = means.toSorted()[most] ?? Infinity;
  const below = means
    .keys()
    .filter((row) => planned(means[row]) < cutOff)
    .toArray();
  const tied = means
    .keys()
    .filter((row) => means[row] === cutOff)
    .take(most - below.length);
  return [...below.toSorted((a, b) => planned(means[a]) - planned(means[b])), ...tied];
}
