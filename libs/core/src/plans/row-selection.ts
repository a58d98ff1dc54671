import { LRUCache } from 'lru-cache';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';
import { badInput, quoted } from '../errors.ts';
import { formatCount } from '../limits.ts';

/** The entries of one dataset that a run takes: `count` from a position, or `count` drawn from `of`. */
export type RowSelection = { from: number; count: number } | { of: number; count: number };

export interface RowChoice {
  rows?: { from: number; to: number } | null;
  sample?: number | null;
}

export function selectRows({ rows, sample }: RowChoice, name: string, entryCount: number): RowSelection {
  const size = `${quoted(name)} has ${formatCount(entryCount)} ${entryCount === 1 ? 'row' : 'rows'}`;
  if (entryCount === 0)
    throw badInput(`The dataset ${quoted(name)} is empty. Add entries before running it.`);
  if (typeof sample === 'number') {
    if (rows) throw badInput('Give `rows` or `sample`, not both.');
    if (sample < 1) throw badInput('`sample` must be 1 or more.');
    return sample >= entryCount ? { from: 1, count: entryCount } : { of: entryCount, count: sample };
  }
  if (!rows) return { from: 1, count: entryCount };
  if (rows.from > rows.to)
    throw badInput(`The range of rows ${rows.from} to ${rows.to} ends before it begins.`);
  if (rows.from < 1 || rows.to > entryCount) {
    throw badInput(`Rows ${rows.from} to ${rows.to} are out of range: ${size}, counted from 1.`);
  }
  return { from: rows.from, count: rows.to - rows.from + 1 };
}

/** Stored runs find their entries through this draw, so neither the seed nor the method may ever change. */
function draw(of: number, count: number): Int32Array {
  const random = mersenne(20_270_101);
  const positions = new Int32Array(of).map((_, index) => index + 1);
  for (let taken = 0; taken < count; taken++) {
    const pick = uniformInt(random, taken, of - 1);
    [positions[taken], positions[pick]] = [positions[pick] ?? 0, positions[taken] ?? 0];
  }
  return positions.slice(0, count).sort();
}

const draws = new LRUCache<string, Int32Array, { of: number; count: number }>({
  maxSize: 16_000_000,
  sizeCalculation: (positions) => positions.byteLength + 100,
  memoMethod: (_key, _stale, { context }) => draw(context.of, context.count),
});

/** The position in its dataset of a selection's `index`th row. Positions ascend with the index. */
export function positionAt(selection: RowSelection, index: number): number {
  if ('from' in selection) return selection.from + index;
  return draws.memo(`${selection.of}:${selection.count}`, { context: selection })[index] ?? 0;
}
