import * as fc from 'fast-check';
import { agreementOf } from './agreement.ts';
import { Histogram } from './histogram.ts';
import { meanInterval, rateInterval, SCORE_SCALE } from './intervals.ts';
import { Moments } from './moments.ts';
import { holm, pairedDifference } from './paired.ts';
import { PassCounts } from './pass-at-k.ts';

const near = (value) => expect.closeTo(value, 4);
const times = (count, value) => Array.from({ length: count }, () => value);
const paired = (a, b) => pairedDifference(Float64Array.from(a), Float64Array.from(b));

function momentsOf(values) {
  const moments = new Moments();
  for (const value of values) moments.add(value);
  return moments;
}

describe('means', () => {
  it('show no rounding dust', () => {
    expect(momentsOf(times(100_000, 0.9)).mean).toBe(0.9);
    expect(momentsOf([...times(5000, 0.1), ...times(5000, 0.7)]).mean).toBe(0.4);
    expect(momentsOf([0.1, 0.2]).sum).toBe(0.3);
    expect(momentsOf([1, 1, 0]).mean).toBe(2 / 3);
  });

  it('take the standard error from entries, not from trials', () => {
    expect(momentsOf([1, 2 / 3, 0, 2 / 3])).toMatchObject({
      mean: near(0.5833),
      standardError: near(0.2097),
    });
  });
});

describe('intervals', () => {
  it.each([
    [17, 20, 0.6396, 0.9476],
    [6, 6, 0.6097, 1],
    [0, 10, 0, 0.2775],
  ])("are Wilson's for %i passes of %i", (passes, n, low, high) => {
    const rates = momentsOf([...times(passes, 1), ...times(n - passes, 0)]);
    expect(rateInterval(rates, n)).toEqual({ low: near(low), high: near(high) });
  });

  it('gain nothing from trials that only repeat each other', () => {
    const rates = momentsOf([...times(17, 1), ...times(3, 0)]);
    expect(rateInterval(rates, 2000)).toEqual(rateInterval(rates, 20));
  });

  it("are Student's for graded scores", () => {
    expect(meanInterval(momentsOf([0.4, 0.5, 0.6]), SCORE_SCALE)).toEqual({
      low: near(0.2516),
      high: near(0.7484),
    });
  });

  it('have width where every score is the same, and are null for one entry', () => {
    expect(meanInterval(momentsOf(times(5, 0.9)), SCORE_SCALE)).toEqual({
      low: near(0.43036),
      high: near(0.9522),
    });
    expect(meanInterval(momentsOf([0.9]), SCORE_SCALE)).toBeNull();
    expect(rateInterval(momentsOf([1]), 5)).toBeNull();
  });

  it('hold their mean and stay inside the scale', async () => {
    const scores = fc.array(
      fc.integer({ min: 0, max: 10 }).map((score) => score / 10),
      { minLength: 2 },
    );
    await fc.assert(
      fc.property(scores, (values) => {
        const moments = momentsOf(values);
        return [meanInterval(moments, SCORE_SCALE)!, rateInterval(moments, values.length * 10)!].every(
          ({ low, high }) =>
            low >= 0 && low <= moments.mean! && moments.mean! <= high && high <= 1 && low < high,
        );
      }),
      { seed: 1 },
    );
  });
});

describe('a paired difference', () => {
  it("is McNemar's exact test on passes and fails", () => {
    const [a, b] = [
      [...times(10, 0), 1, 1, ...times(8, 1)],
      [...times(10, 1), 0, 0, ...times(8, 1)],
    ];
    expect(paired(a, b)).toMatchObject({
      difference: 0.4,
      pValue: near(0.0386),
      wins: 10,
      ties: 8,
      losses: 2,
    });
  });

  it('cannot go below 2 in 64 on six entries, however large the lead', () => {
    expect(paired(times(6, 0), [0.9, 0.91, 0.92, 0.93, 0.94, 0.95]).pValue).toBe(2 / 64);
    expect(paired(times(6, 0), times(6, 1)).pValue).toBeCloseTo(2 / 64, 12);
  });

  it('gives the p that trying every flip of the signs gives', async () => {
    await fc.assert(
      fc.property(fc.array(fc.integer({ min: -5, max: 5 }), { minLength: 2, maxLength: 10 }), (steps) => {
        const sumWith = (flips) =>
          Math.abs(steps.reduce((sum, step, at) => sum + ((flips >> at) & 1 ? -step : step), 0));
        const sums = Array.from({ length: 2 ** steps.length }, (_, flips) => sumWith(flips));
        const { pValue } = paired(
          times(steps.length, 0.5),
          steps.map((step) => 0.5 + step / 10),
        );
        expect(pValue).toBeCloseTo(sums.filter((sum) => sum >= sums[0]!).length / sums.length, 10);
      }),
      { seed: 2 },
    );
  });

  it('leaves out entries that count for only one side', () => {
    expect(paired([0.2, NaN, 0.4, 0.6, NaN], [0.4, 1, 0.6, NaN, NaN])).toMatchObject({
      pairedEntries: 2,
      unpairedEntries: 2,
      difference: 0.2,
      correlation: near(1),
    });
    expect(paired([NaN], [1])).toMatchObject({ difference: null, interval: null, pValue: null });
  });

  it('could detect 5.6 points on 500 entries with differences of variance 0.2', () => {
    const [a, b] = [
      [...times(50, 1), ...times(450, 0)],
      [...times(450, 0), ...times(50, 1)],
    ];
    expect(paired(a, b).detectableDifference).toBeCloseTo(0.056, 3);
  });

  it('could detect nothing on five entries', () => {
    expect(paired(times(5, 0.5), [0.5, 0.51, 0.5, 0.51, 0.5]).detectableDifference).toBeNull();
  });

  it("is corrected by Holm's steps", () => {
    expect(holm([0.04, null, 0.01, 0.03])).toEqual([near(0.06), null, near(0.03), near(0.06)]);
    expect(holm(times(3, 2 / 64))).toEqual(times(3, 6 / 64));
  });
});

it('estimates pass@k and pass^k from the entries that have k trials', () => {
  const counts = new PassCounts(11);
  counts.add(10, 7);
  counts.add(1, 0);
  expect(counts.byK[0]).toEqual({ k: 1, passAtK: 0.35, passHatK: 0.35 });
  expect(counts.byK[1]).toEqual({ k: 2, passAtK: near(0.9333), passHatK: near(0.4667) });
  expect(counts.byK[10]).toEqual({ k: 11, passAtK: null, passHatK: null });
});

it('takes percentiles by nearest rank', () => {
  const histogram = new Histogram();
  expect(histogram.percentiles([0.5])).toEqual([null]);
  for (let value = 100; value > 0; value--) histogram.add(value);
  expect(histogram.percentiles([0.5, 0.95, 0.99])).toEqual([50, 95, 99]);
});

describe('agreement', () => {
  const seen = (count, judge, person) =>
    times(count, { judgeScore: judge, judgePassed: judge === 1, score: person, passed: person === 1 });

  it("is Cohen's kappa, with the person taken to be right", () => {
    expect(agreementOf([...seen(20, 1, 1), ...seen(5, 1, 0), ...seen(10, 0, 1), ...seen(15, 0, 0)])).toEqual({
      reviews: 50,
      confusion: { truePasses: 20, falsePasses: 5, falseFails: 10, trueFails: 15 },
      agreement: 0.7,
      kappa: 0.4,
      sensitivity: 2 / 3,
      specificity: 0.75,
      meanAbsoluteError: 0.3,
      bias: -0.1,
    });
  });

  it('has no kappa where nobody failed anything', () => {
    expect(agreementOf(seen(9, 1, 1))).toMatchObject({ agreement: 1, kappa: null, specificity: null });
  });
});
