import * as fc from 'fast-check';
import {
  type EntryOrder,
  entryCountOf,
  moveSlots,
  positionsAfter,
  positionsOf,
  removeSlots,
  slotsAt,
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

it('joins spans again when an entry moves back', () => {
  expect(moveSlots(moveSlots([[1, 1_000_000]], [500], 1), [500], 500)).toEqual([[1, 1_000_000]]);
});
