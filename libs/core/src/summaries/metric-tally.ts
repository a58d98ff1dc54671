import { Moments, tidy } from '../statistics/moments.ts';
import type { ScorerSummary } from './summary.ts';

/** Error rates over all the text together, in which a long document weighs more than a short one. */
const POOLED = [
  { name: 'microCer', part: 'characterEdits', whole: 'characters' },
  { name: 'microWer', part: 'wordEdits', whole: 'words' },
];

/** The means of what a scorer measured besides its value. */
export class MetricTally {
  private readonly byName = new Map<string, Moments>();

  add(measured: readonly (Record<string, number> | null)[], from: number, to: number): void {
    for (const metrics of measured.slice(from, to)) {
      for (const [name, value] of Object.entries(metrics ?? {})) {
        if (!this.byName.has(name)) this.byName.set(name, new Moments());
        this.byName.get(name)?.add(value ?? NaN);
      }
    }
  }

  get means(): ScorerSummary['metrics'] {
    const sum = (name: string): number => this.byName.get(name)?.sum ?? NaN;
    return [
      ...[...this.byName].map(([name, { mean }]) => ({ name, value: mean ?? NaN })),
      ...POOLED.map(({ name, part, whole }) => ({ name, value: tidy(sum(part) / sum(whole)) })),
    ].filter(({ value }) => Number.isFinite(value));
  }
}
