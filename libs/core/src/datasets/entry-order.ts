/**
 * The order of a dataset version's entries. Each entry has a slot, a number that is its own for ever, and a
 * version lists its slots as spans of consecutive ones. So a version's size grows with the removals and moves
 * behind it, not with its entries: a million imported rows are the one span [1, 1000000].
 */
export type EntryOrder = [firstSlot: number, count: number][];

export function entryCountOf(order: EntryOrder): number {
  return order.reduce((sum, [, count]) => sum + count, 0);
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
    before += count;
  }
  return slots;
}

export function positionOf(order: EntryOrder, slot: number): number | null {
  let before = 0;
  for (const [firstSlot, count] of order) {
    if (slot >= firstSlot && slot < firstSlot + count) return before + slot - firstSlot + 1;
    before += count;
  }
  return null;
}

/** The order with `count` slots from `firstSlot` added at its end. */
export function appendSlots(order: EntryOrder, firstSlot: number, count: number): EntryOrder {
  const last = order.at(-1);
  if (count === 0) return order;
  if (last && last[0] + last[1] === firstSlot) return order.with(-1, [last[0], last[1] + count]);
  return [...order, [firstSlot, count]];
}
