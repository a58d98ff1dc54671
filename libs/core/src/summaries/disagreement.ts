import type { RunPlan } from '../plans/run-plan.ts';
import { meanOf } from '../statistics/moments.ts';
import { type Columns, forEachTry } from './result-columns.ts';

export type Disagreement = 'TRIALS' | 'CANDIDATES';

/** Finds, in a stream of results, the tries that disagree. A try is numbered row × candidates + candidate. */
export class DisagreementFinder {
  readonly tries: number[] = [];
  private row = -1;
  private firstRate = NaN;

  constructor(
    private readonly plan: RunPlan,
    private readonly kind: Disagreement,
  ) {}

  add({ cell, passed }: Columns<'passed'>): void {
    const width = this.plan.candidates.length;
    forEachTry(this.plan, cell, (row, candidate, from, to) => {
      const rate = meanOf(passed, from, to);
      if (Number.isNaN(rate)) return;
      if (this.kind === 'TRIALS') {
        if (rate > 0 && rate < 1) this.tries.push(row * width + candidate);
      } else if (row !== this.row) {
        [this.row, this.firstRate] = [row, rate];
      } else if (rate !== this.firstRate && (this.tries.at(-1) ?? -1) < row * width) {
        for (let other = 0; other < width; other++) this.tries.push(row * width + other);
      }
    });
  }
}
