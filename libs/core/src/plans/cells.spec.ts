import * as fc from 'fast-check';
import { cellAddress, cellCountOf, cellNumber, laneAddress, laneSizeOf } from './cells.ts';
import { positionAt } from './row-selection.ts';

const small = fc.integer({ min: 1, max: 6 });

it('puts every cell in exactly one lane, under a number that gives its address back', async () => {
  await fc.assert(
    fc.property(
      fc.array(small, { minLength: 1, maxLength: 3 }),
      small,
      small,
      (counts, candidates, trials) => {
        const plan: any = {
          datasets: counts.map((count) => ({ rows: { from: 1, count } })),
          candidates: Array.from({ length: candidates }),
          trials,
        };
        const addresses = plan.candidates.flatMap((_, candidate) =>
          Array.from({ length: laneSizeOf(plan) }, (_step, step) => laneAddress(plan, candidate, step)),
        );
        const numbers = addresses.map((address) => cellNumber(plan, address));
        expect(numbers.map((cell) => cellAddress(plan, cell))).toEqual(addresses);
        expect(numbers.toSorted((a, b) => a - b)).toEqual([...Array(cellCountOf(plan)).keys()]);
      },
    ),
    { seed: 1, numRuns: 50 },
  );
});

const sample = (of, count) => Array.from({ length: count }, (_, index) => positionAt({ of, count }, index));

it('samples distinct, ascending positions', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 50 }), fc.nat(200), (count, more) =>
      sample(count + more, count).every(
        (position, at, all) => position > (all[at - 1] ?? 0) && position <= count + more,
      ),
    ),
    { seed: 1 },
  );
});

it('draws the rows that stored runs were drawn with', () => {
  expect(sample(1000, 5)).toMatchInlineSnapshot(`
   [
     169,
     386,
     412,
     641,
     834,
   ]
  `);
});
