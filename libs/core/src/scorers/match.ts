import type { Scorer } from './scorer.ts';

function textScorer(holds: (answer: string, reference: string) => boolean, yes: string, no: string): Scorer {
  return {
    defaultPassAt: 1,
    usesReference: () => true,
    score(spec, { answer, reference }) {
      const fold = (text: string): string => {
        const plain = text.normalize('NFC').replaceAll('\r\n', '\n').trim();
        return spec.match?.ignoreCase ? plain.toLowerCase() : plain;
      };
      const value = holds(fold(answer), fold(reference)) ? 1 : 0;
      return { value, raw: value, reason: value ? yes : no };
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
