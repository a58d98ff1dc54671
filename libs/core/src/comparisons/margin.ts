import { z } from 'zod';
import { detectionSpan } from '../statistics/distributions.ts';
import { DIFFERENCE_SCALE, entriesToRuleOut, noSpreadInterval } from '../statistics/intervals.ts';
import type { PairedDifference } from '../statistics/paired.ts';
import { between, validate } from '../validation.ts';

export function checkMargin(margin: number): void {
  validate(z.object({ margin: between(0, 1) }), { margin });
}

/** Below these, the spread that was seen says little about the spread that there is. */
const FEW_ENTRIES = 30;
const FEW_MOVES = 5;

export function restsOnLittle({ pairedEntries, wins, losses }: PairedDifference): boolean {
  return pairedEntries < FEW_ENTRIES || wins + losses < FEW_MOVES;
}

/**
 * The largest drop from `a` to `b` that the data leave open. Results that are nearly all the same get no more credit
 * than results that are all the same: otherwise five entries could pass a gate by one of them getting slightly worse.
 */
export function largestDrop(paired: PairedDifference): number | null {
  const { interval, difference, pairedEntries } = paired;
  if (interval === null || difference === null) return null;
  const cautious = restsOnLittle(paired)
    ? noSpreadInterval(difference, pairedEntries, DIFFERENCE_SCALE)
    : interval;
  return -Math.min(interval.low, cautious.low);
}

const MOST_ENTRIES = 1_000_000_000;

/** About how many entries would, four times in five, show a gap of this size. Null where no number would. */
export function entriesToShow(gap: number, paired: PairedDifference, level?: number): number | null {
  const { standardError, pairedEntries } = paired;
  if (standardError === null || gap <= 0) return null;
  const bySpread = ((detectionSpan(level) * standardError) / gap) ** 2 * pairedEntries;
  const share = Math.min(0.5, gap / (1 + Math.abs(paired.difference ?? 0)));
  const needed = Math.max(bySpread, restsOnLittle(paired) ? entriesToRuleOut(share) : 0, pairedEntries + 1);
  return needed > MOST_ENTRIES ? null : Math.ceil(needed);
}

/** A score or a difference, for a sentence. */
export function figure(value: number): string {
  return String(Math.abs(value) < 0.01 ? Number(value.toPrecision(2)) : Number(value.toFixed(3)));
}
