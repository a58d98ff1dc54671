import { quoted } from '../../errors.ts';
import { planned } from '../../plans/run-plan.ts';
import type { ScorerOptions } from '../scorer-options.ts';
import { noVerdict, type Scorer, verdictOf } from '../scorer.ts';
import { type FinalNumber, finalNumber } from './final-number.ts';

type Amount = Pick<FinalNumber, 'value' | 'whole'>;

function areClose(given: Amount, wanted: Amount, options: ScorerOptions['number']): boolean {
  const allowed = Math.max(options.tolerance, options.relativeTolerance * Math.abs(wanted.value));
  if (allowed === 0 && given.whole !== null && wanted.whole !== null) {
    return given.whole === wanted.whole && given.value === wanted.value;
  }
  // In doubles, 1.1 − 1 is a little over 0.1.
  const rounding = 2 * Number.EPSILON * (Math.abs(wanted.value) + allowed);
  return Number.isFinite(wanted.value) && Math.abs(given.value - wanted.value) <= allowed + rounding;
}

const inFull = (number: FinalNumber): Amount =>
  number.magnified === null ? number : { value: number.magnified, whole: null };

/** `1.5 million` is 1500000. It is also 1.5 beside a bare number, since the question may count in millions. */
function agree(given: FinalNumber, wanted: FinalNumber, options: ScorerOptions['number']): boolean {
  const eitherIsBare = given.magnified === null || wanted.magnified === null;
  return (
    areClose(inFull(given), inFull(wanted), options) || (eitherIsBare && areClose(given, wanted, options))
  );
}

export const number: Scorer = {
  options: 'number',
  version: 1,
  defaultPassAt: 1,
  usesReference: () => true,
  score(spec, { answer, reference }) {
    const wanted = finalNumber(reference);
    if (!wanted) return noVerdict('The reference holds no number.');
    const given = finalNumber(answer);
    if (!given) return verdictOf(0, 'The answer holds no number.');
    return verdictOf(
      agree(given, wanted, planned(spec.number)),
      `The answer's final number is ${quoted(given.text)}, and the reference's is ${quoted(wanted.text)}.`,
    );
  },
};
