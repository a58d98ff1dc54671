import { Moments, tidy } from './moments.ts';

/** One result as its scorer and then a person saw it. */
export interface Opinions {
  judgeScore: number;
  judgePassed: boolean;
  score: number;
  passed: boolean;
}

/** Passes and fails, with the person taken to be right. */
export interface Confusion {
  truePasses: number;
  falsePasses: number;
  falseFails: number;
  trueFails: number;
}

export interface Agreement {
  reviews: number;
  confusion: Confusion;
  agreement: number | null;
  kappa: number | null;
  sensitivity: number | null;
  specificity: number | null;
  meanAbsoluteError: number | null;
  bias: number | null;
}

const share = (part: number, whole: number): number | null => (whole > 0 ? tidy(part / whole) : null);

export function agreementOf(opinions: readonly Opinions[]): Agreement {
  const count = (judge: boolean, person: boolean): number =>
    opinions.filter(({ judgePassed, passed }) => judgePassed === judge && passed === person).length;
  const [truePasses, falsePasses] = [count(true, true), count(true, false)];
  const [falseFails, trueFails] = [count(false, true), count(false, false)];
  const reviews = opinions.length;
  const [passes, fails] = [truePasses + falseFails, trueFails + falsePasses];
  const byChance = (truePasses + falsePasses) * passes + (trueFails + falseFails) * fails;
  const [errors, distances] = [new Moments(), new Moments()];
  for (const { judgeScore, score } of opinions) {
    errors.add(judgeScore - score);
    distances.add(Math.abs(judgeScore - score));
  }
  return {
    reviews,
    confusion: { truePasses, falsePasses, falseFails, trueFails },
    agreement: share(truePasses + trueFails, reviews),
    kappa: share((truePasses + trueFails) * reviews - byChance, reviews ** 2 - byChance),
    sensitivity: share(truePasses, passes),
    specificity: share(trueFails, fails),
    meanAbsoluteError: distances.mean,
    bias: errors.mean,
  };
}
