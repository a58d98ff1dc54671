import * as fc from 'fast-check';
import {
  type EntryOrder,
  entryCountOf,
  joinSpans,
  moveSlots,
  positionsAfter,
  positionsOf,
  removeSlots,
  slotsAt,
  spansBetween,
  spansOutside,
} from './entry-order.ts';

it('keeps the same order as a plain list, through any removals and moves', async () => {
  const edit = fc.record({
    move: fc.boolean(),
    picks: fc.uniqueArray(fc.nat(29), { maxLength: 4 }),
    to: fc.nat(),
  });
  await fc.assert(
    fc.property(fc.array(edit, { maxLength: 12 }), (edits) => {
      let list = positionsAfter(0, 30);
      let order: EntryOrder = [[1, 30]];
      for (const { move, picks, to } of edits) {
        const slots = picks.flatMap((pick) => list[pick] ?? []);
        const rest = list.filter((slot) => !slots.includes(slot));
        const at = to % (rest.length + 1);
        list = move ? rest.toSpliced(at, 0, ...slots) : rest;
        order = move ? moveSlots(order, slots, at + 1) : removeSlots(order, slots);
      }
      expect(entryCountOf(order)).toBe(list.length);
      expect(slotsAt(order, positionsAfter(0, 40))).toEqual(list);
      expect([...positionsOf(order, positionsAfter(0, 40))]).toEqual(list.map((slot, at) => [slot, at + 1]));
    }),
    { seed: 1 },
  );
});

it('picks the entries between two positions, and those that another order lacks, with their positions', async () => {
  const slots = fc.oneof(fc.shuffledSubarray(positionsAfter(0, 20)), fc.subarray(positionsAfter(0, 20)));
  const orderOf = (list) => joinSpans(list.map((slot) => [slot, 1]));
  const listed = (spans) =>
    spans.flatMap(([slot, count, position]) =>
      Array.from({ length: count }, (_, at) => [slot + at, position + at]),
    );
  await fc.assert(
    fc.property(slots, slots, fc.nat(20), fc.nat(25), (list, other, after, last) => {
      const all = list.map((slot, at) => [slot, at + 1]);
      expect(listed(spansBetween(orderOf(list), after + 1, last))).toEqual(all.slice(after, last));
      expect(listed(spansOutside(orderOf(list), orderOf(other)))).toEqual(
        all.filter(([slot]) => !other.includes(slot)),
      );
    }),
    { seed: 2, numRuns: 300 },
  );
});

it('joins spans again when an entry moves back', () => {
  expect(moveSlots(moveSlots([[1, 1_000_000]], [500], 1), [500], 500)).toEqual([[1, 1_000_000]]);
});
