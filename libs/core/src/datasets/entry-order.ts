/**
 * The order of a dataset version's entries. Each entry has a slot, a number that is its own for ever, and a
 * version lists its slots as spans of consecutive ones. So a version's size grows with the removals and moves
 * behind it, not with its entries: a million imported rows are the one span [1, 1000000].
 */
export type EntryOrder = Span[];

type Span = [firstSlot: number, count: number];

/** Some of a version's entries, and the position of the first. */
export type PlacedSpan = [firstSlot: number, count: number, firstPosition: number];

export function placedSpans(order: EntryOrder): PlacedSpan[] {
  let next = 1;
  return order.map(([firstSlot, count]) => [firstSlot, count, (next += count) - count]);
}

/** The entries from one position to another, both included. */
export function spansBetween(order: EntryOrder, first: number, last: number): PlacedSpan[] {
  return placedSpans(order).flatMap(([firstSlot, count, position]): PlacedSpan[] => {
    const [from, to] = [Math.max(first, position), Math.min(last, position + count - 1)];
    return from <= to ? [[firstSlot + from - position, to - from + 1, from]] : [];
  });
}

/** The entries whose slots `other` lacks. */
export function spansOutside(order: EntryOrder, other: EntryOrder): PlacedSpan[] {
  const cuts = other.toSorted(([a], [b]) => a - b);
  const starts = cuts.map(([firstSlot]) => firstSlot);
  return placedSpans(order).flatMap(([firstSlot, count, position]) => {
    const end = firstSlot + count;
    const near = cuts.slice(Math.max(0, countBelow(starts, firstSlot) - 1), countBelow(starts, end));
    const spans: PlacedSpan[] = [];
    let from = firstSlot;
    for (const [cut, length] of [...near, [end, 0] as Span]) {
      if (cut > from) spans.push([from, cut - from, position + from - firstSlot]);
      from = Math.max(from, cut + length);
    }
    return spans;
  });
}

export function entryCountOf(order: EntryOrder): number {
  return order.reduce((sum, [, count]) => sum + count, 0);
}

export function positionsAfter(position: number, count: number): number[] {
  return Array.from({ length: count }, (_, offset) => position + offset + 1);
}

/** The slots at these positions, which count from 1 and must ascend. Positions past the end are left out. */
export function slotsAt(order: EntryOrder, positions: readonly number[]): number[] {
  const slots: number[] = [];
  let before = 0;
  for (const [firstSlot, count] of order) {
    for (let next = positions[slots.length]; next !== undefined; next = positions[slots.length]) {
      if (next > before + count) break;
      slots.push(firstSlot + next - before - 1);
    }
    if (slots.length === positions.length) break;
    before += count;
  }
  return slots;
}

/** The position of each of these slots that the order holds, in ascending order of position. */
export function positionsOf(order: EntryOrder, slots: readonly number[]): Map<number, number> {
  const wanted = slots.toSorted((a, b) => a - b);
  const positions = new Map<number, number>();
  let before = 0;
  for (const [firstSlot, count] of order) {
    for (const slot of within(wanted, [firstSlot, count])) positions.set(slot, before + slot - firstSlot + 1);
    before += count;
  }
  return positions;
}

export function joinSpans(spans: EntryOrder): EntryOrder {
  const joined: EntryOrder = [];
  for (const [firstSlot, count] of spans) {
    const last = joined.at(-1);
    if (last && last[0] + last[1] === firstSlot) last[1] += count;
    else if (count > 0) joined.push([firstSlot, count]);
  }
  return joined;
}

/** The order with these spans put in at `position`. */
export function insertSpans(order: EntryOrder, spans: EntryOrder, position: number): EntryOrder {
  const [head, tail]: [EntryOrder, EntryOrder] = [[], []];
  let room = position - 1;
  for (const [firstSlot, count] of order) {
    const taken = Math.min(room, count);
    head.push([firstSlot, taken]);
    tail.push([firstSlot + taken, count - taken]);
    room -= taken;
  }
  return joinSpans([...head, ...spans, ...tail]);
}

/** The order without these slots. */
export function removeSlots(order: EntryOrder, slots: readonly number[]): EntryOrder {
  const gone = [...new Set(slots)].toSorted((a, b) => a - b);
  return order.flatMap(([firstSlot, count]) => {
    const cuts = [...within(gone, [firstSlot, count]), firstSlot + count];
    return cuts.flatMap((cut, at): EntryOrder => {
      const from = (cuts[at - 1] ?? firstSlot - 1) + 1;
      return cut > from ? [[from, cut - from]] : [];
    });
  });
}

function within(ascending: readonly number[], [firstSlot, count]: Span): number[] {
  return ascending.slice(countBelow(ascending, firstSlot), countBelow(ascending, firstSlot + count));
}

function countBelow(ascending: readonly number[], limit: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ascending[middle] ?? 0) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The order with these slots side by side, as listed, and the first of them at `position`. */
export function moveSlots(order: EntryOrder, slots: readonly number[], position: number): EntryOrder {
  return insertSpans(
    removeSlots(order, slots),
    slots.map((slot) => [slot, 1]),
    position,
  );
}
