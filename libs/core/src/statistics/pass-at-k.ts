import { Histogram } from './histogram.ts';
import { tidy } from './moments.ts';

export interface PassAtK {
  k: number;
  /** The chance that at least one of k tries passes. */
  passAtK: number | null;
  /** The chance that all of k tries pass. */
  passHatK: number | null;
}

/** The chance that `k` trials, drawn from `trials` without replacement, all fall among `some` of them. */
function chanceAllAmong(some: number, trials: number, k: number): number {
  let chance = some >= k ? 1 : 0;
  for (let drawn = 0; drawn < k && chance > 0; drawn++) chance *= (some - drawn) / (trials - drawn);
  return chance;
}

/** How many entries passed how many of their trials. */
export class PassCounts {
  private readonly entries = new Histogram();

  constructor(private readonly trials: number) {}

  add(counted: number, passes: number): void {
    this.entries.add(counted * (this.trials + 1) + passes);
  }

  /** For each k up to the number of trials, the mean over the entries that have k trials that count. */
  get byK(): PassAtK[] {
    return Array.from({ length: this.trials }, (_, index) => {
      const k = index + 1;
      let [entries, any, all] = [0, 0, 0];
      for (const [key, count] of this.entries.counts) {
        const counted = Math.floor(key / (this.trials + 1));
        const passes = key % (this.trials + 1);
        if (counted < k) continue;
        entries += count;
        any += count * (1 - chanceAllAmong(counted - passes, counted, k));
        all += count * chanceAllAmong(passes, counted, k);
      }
      const mean = (sum: number): number | null => (entries > 0 ? tidy(sum / entries) : null);
      return { k, passAtK: mean(any), passHatK: mean(all) };
    });
  }
}
