import { type Scorer, verdictOf } from './scorer.ts';
import { tidy } from './text.ts';

function textScorer(holds: (answer: string, reference: string) => boolean, yes: string, no: string): Scorer {
  return {
    options: 'match',
    version: 1,
    defaultPassAt: 1,
    usesReference: () => true,
    score(spec, { answer, reference }) {
      const fold = (text: string): string => (spec.match?.ignoreCase ? tidy(text).toLowerCase() : tidy(text));
      const right = holds(fold(answer), fold(reference));
      return verdictOf(right, right ? yes : no);
    },
  };
}

export const exact = textScorer(
  (answer, reference) => answer === reference,
  'The answer is the reference.',
  'The answer differs from the reference.',
);

export const contains = textScorer(
  (answer, reference) => answer.includes(reference),
  'The answer contains the reference.',
  'The answer does not contain the reference.',
);
