/** Counts of whole numbers. Its size grows with how many distinct ones there are, not with how many in all. */
export class Histogram {
  readonly counts = new Map<number, number>();

  /** NaN stands for a missing value, and is left out. */
  add(value: number): void {
    if (!Number.isNaN(value)) this.counts.set(value, (this.counts.get(value) ?? 0) + 1);
  }

  /** For each share, the smallest value that this share of all the values do not exceed. */
  percentiles(shares: readonly number[]): (number | null)[] {
    const values = Float64Array.from(this.counts.keys()).sort();
    let total = 0;
    const upTo = values.map((value) => (total += this.counts.get(value) ?? 0));
    return shares.map((share) => values[upTo.findIndex((count) => count >= share * total - 1e-9)] ?? null);
  }
}
