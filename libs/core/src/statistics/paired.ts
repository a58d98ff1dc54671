import { detectionSpan, signTest, tTest } from './distributions.ts';
import { DIFFERENCE_SCALE, type Interval, meanInterval, unseenShare } from './intervals.ts';
import { Moments, SAME } from './moments.ts';

/** `b` minus `a`, on the entries that count for both. */
export interface PairedDifference {
  pairedEntries: number;
  /** Those that count for only one of the two. */
  unpairedEntries: number;
  difference: number | null;
  interval: Interval | null;
  standardError: number | null;
  pValue: number | null;
  correlation: number | null;
  /** Entries where `b` scored higher, the same, and lower. */
  wins: number;
  ties: number;
  losses: number;
  /** The smallest true difference that this many entries would show four times in five. */
  detectableDifference: number | null;
}

/** Up to this many entries that differ, every way of flipping their signs is counted. */
const EXACT_UP_TO = 20;

/** Winning every one of five entries still gives a p of 2/32. */
const FEWEST_TO_DETECT = 6;

function signedSums(sizes: readonly number[]): number[] {
  return sizes.reduce((sums, size) => sums.flatMap((sum) => [sum + size, sum - size]), [0]);
}

/** The exact two-sided p of the sign-flip test. The sums of two halves are matched, so 20 values take 2 × 2¹⁰ steps. */
function signFlipTest(differences: readonly number[]): number {
  const observed = Math.abs(differences.reduce((sum, value) => sum + value, 0)) - 1e-9;
  const half = differences.length >> 1;
  const left = Float64Array.from(signedSums(differences.slice(0, half))).sort();
  const right = Float64Array.from(signedSums(differences.slice(half))).sort();
  let short = right.length;
  let reaching = 0;
  for (const sum of left) {
    while (short > 0 && sum + (right[short - 1] ?? 0) >= observed) short--;
    reaching += right.length - short;
  }
  return Math.min(1, (2 * reaching) / (left.length * right.length));
}

function correlationOf(a: Moments, b: Moments, differences: Moments): number | null {
  if (a.variance === 0 || b.variance === 0) return null;
  const covariance = (a.variance + b.variance - differences.variance) / 2;
  return Math.max(-1, Math.min(1, covariance / Math.sqrt(a.variance * b.variance)));
}

/** Compares two candidates' mean scores entry by entry. NaN marks an entry with no result that counts. */
export function pairedDifference(a: Float64Array, b: Float64Array): PairedDifference {
  const [ofA, ofB, differences, sizes] = [new Moments(), new Moments(), new Moments(), new Moments()];
  const firstMoves: number[] = [];
  let unpairedEntries = 0;
  let wins = 0;
  for (let entry = 0; entry < a.length; entry++) {
    const x = a[entry] ?? NaN;
    const y = b[entry] ?? NaN;
    if (Number.isNaN(x) !== Number.isNaN(y)) unpairedEntries++;
    if (Number.isNaN(y - x)) continue;
    const difference = Math.abs(y - x) > SAME ? y - x : 0;
    ofA.add(x);
    ofB.add(y);
    differences.add(difference);
    if (difference === 0) continue;
    sizes.add(Math.abs(difference));
    if (difference > 0) wins++;
    if (sizes.count <= EXACT_UP_TO) firstMoves.push(difference);
  }

  const { count, mean, standardError } = differences;
  const losses = sizes.count - wins;
  const test = (): number => {
    if (sizes.variance === 0) return signTest(wins, losses);
    return sizes.count <= EXACT_UP_TO ? signFlipTest(firstMoves) : tTest((mean ?? 0) / standardError, count);
  };
  const detectable = standardError > 0 ? Math.min(1, detectionSpan() * standardError) : unseenShare(count);
  return {
    pairedEntries: count,
    unpairedEntries,
    difference: mean,
    interval: meanInterval(differences, DIFFERENCE_SCALE),
    standardError: count < 2 ? null : standardError,
    pValue: count < 2 ? null : test(),
    correlation: correlationOf(ofA, ofB, differences),
    wins,
    ties: count - sizes.count,
    losses,
    detectableDifference: count < FEWEST_TO_DETECT ? null : detectable,
  };
}

/** Holm's correction, which keeps the chance of any false finding in the whole list at the level of one test. */
export function holm(pValues: readonly (number | null)[]): (number | null)[] {
  const tested = pValues.flatMap((p, at) => (p === null ? [] : { p, at })).toSorted((x, y) => x.p - y.p);
  const corrected = [...pValues];
  let floor = 0;
  for (const [rank, { p, at }] of tested.entries()) {
    floor = Math.max(floor, Math.min(1, (tested.length - rank) * p));
    corrected[at] = floor;
  }
  return corrected;
}
