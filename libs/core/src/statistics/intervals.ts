import { tMultiplier, Z } from './distributions.ts';
import type { Moments } from './moments.ts';

export interface Interval {
  low: number;
  high: number;
}

export const SCORE_SCALE: Interval = { low: 0, high: 1 };
export const DIFFERENCE_SCALE: Interval = { low: -1, high: 1 };

const TAIL = 0.025;

/** The largest share of entries that could differ, when all of `n` were seen to be the same. */
export function unseenShare(n: number): number {
  return 1 - TAIL ** (1 / n);
}

/** How many entries must be seen to be the same for `unseenShare` to fall below `share`. */
export function entriesToRuleOut(share: number): number {
  return Math.floor(Math.log(TAIL) / Math.log(1 - share)) + 1;
}

/** No spread is not certainty: the entries that were not seen could lie at either end of the scale. */
export function noSpreadInterval(mean: number, n: number, scale: Interval): Interval {
  const share = unseenShare(n);
  return { low: mean - share * (mean - scale.low), high: mean + share * (scale.high - mean) };
}

/** Student's 95% interval for a mean, kept inside its scale. Null with fewer than two values. */
export function meanInterval(values: Moments, scale: Interval): Interval | null {
  const { mean, count, standardError } = values;
  if (mean === null || count < 2) return null;
  if (standardError === 0) return noSpreadInterval(mean, count, scale);
  const reach = tMultiplier(count) * standardError;
  return { low: Math.max(scale.low, mean - reach), high: Math.min(scale.high, mean + reach) };
}

/**
 * Wilson's 95% interval for the mean of entries' pass rates, which rest on `results` trials in all. Trials of one
 * entry are not independent, so the sample is taken to be as large as the spread among entries shows it to be.
 */
export function rateInterval(rates: Moments, results: number): Interval | null {
  const { mean: p, count, standardError } = rates;
  if (p === null || count < 2) return null;
  const shown = standardError > 0 ? (p * (1 - p)) / standardError ** 2 : count;
  const n = Math.min(results, Math.max(count, shown));
  const centre = p + Z ** 2 / (2 * n);
  const reach = Z * Math.sqrt((p * (1 - p)) / n + Z ** 2 / (4 * n ** 2));
  const scale = 1 + Z ** 2 / n;
  return { low: p === 0 ? 0 : (centre - reach) / scale, high: p === 1 ? 1 : (centre + reach) / scale };
}
