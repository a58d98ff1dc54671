/** Scores closer than this differ only by rounding. */
export const SAME = 1e-12;

/** The short decimal that a sum or a quotient stands for, where only rounding keeps it from one. */
export function tidy(value: number): number {
  const short = Math.round(value * 1e10) / 1e10;
  return Math.abs(value - short) < 1e-15 * Math.max(1, Math.abs(value)) ? short + 0 : value;
}

/** The sum, mean and variance of a stream of numbers, with no rounding error that grows with their count. */
export class Moments {
  count = 0;
  private min = Infinity;
  private max = -Infinity;
  private total = 0;
  private lost = 0;
  private centre = 0;
  private squares = 0;

  /** NaN stands for a missing value, and is left out. */
  add(value: number): void {
    if (Number.isNaN(value)) return;
    this.count++;
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
    // Kahan's summation, and Welford's variance.
    const owed = value - this.lost;
    const total = this.total + owed;
    this.lost = total - this.total - owed;
    this.total = total;
    const step = value - this.centre;
    this.centre += step / this.count;
    this.squares += step * (value - this.centre);
  }

  get sum(): number | null {
    return this.count > 0 ? tidy(this.total) : null;
  }

  get mean(): number | null {
    if (this.count === 0) return null;
    return tidy(this.min === this.max ? this.min : this.total / this.count);
  }

  /** Of the sample. Exactly 0 where all the values are the same. */
  get variance(): number {
    return this.max - this.min > SAME ? this.squares / (this.count - 1) : 0;
  }

  get standardError(): number {
    return Math.sqrt(this.variance / this.count);
  }
}

/** Null where all are missing. A boolean counts as 0 or 1. */
export function meanOfKnown(values: readonly (number | boolean | null)[]): number | null {
  const moments = new Moments();
  for (const value of values) moments.add(Number(value ?? NaN));
  return moments.mean;
}

/** The mean of a few neighbouring values, such as an entry's trials. NaN where all are missing. */
export function meanOf(values: Float64Array, from: number, to: number): number {
  if (to - from === 1) return values[from] ?? NaN;
  const moments = new Moments();
  for (let at = from; at < to; at++) moments.add(values[at] ?? NaN);
  return moments.mean ?? NaN;
}
