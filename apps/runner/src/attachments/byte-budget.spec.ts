import { setImmediate as turn } from 'node:timers/promises';
import * as fc from 'fast-check';
import { ByteBudget } from './byte-budget.ts';

const never = () => new AbortController().signal;

it('does all the work, failing or not, and holds more than the cap only for one piece that goes alone', async () => {
  const pieces = fc.array(
    fc.record({ bytes: fc.integer({ min: 1, max: 15 }), batch: fc.nat(2), fails: fc.boolean() }),
  );
  await fc.assert(
    fc.asyncProperty(pieces, async (list) => {
      const budget = new ByteBudget(10);
      const signals = [never(), never(), never()];
      let [held, done, withinCap] = [0, 0, true];
      await Promise.allSettled(
        list.map(({ bytes, batch, fails }) =>
          budget.hold(bytes, signals[batch]!, async () => {
            held += bytes;
            withinCap &&= held <= 10 || held === bytes;
            await turn();
            held -= bytes;
            done++;
            if (fails) throw new Error('Failed');
          }),
        ),
      );
      return withinCap && done === list.length;
    }),
    { seed: 1 },
  );
});

it('lets a small batch take turns with a large one that came first', async () => {
  const budget = new ByteBudget(1);
  const [large, small] = [never(), never()];
  const order: string[] = [];
  const add = (name, signal) => budget.hold(1, signal, () => turn().then(() => order.push(name)));
  await Promise.all([...Array.from({ length: 20 }, () => add('large', large)), add('small', small)]);
  expect(order.indexOf('small')).toBe(2);
});

it('drops cancelled work at once, and lets in what waited behind it', async () => {
  const budget = new ByteBudget(10);
  const cancel = new AbortController();
  void budget.hold(6, never(), () => new Promise(() => {}));
  const cancelled = budget.hold(6, cancel.signal, () => Promise.resolve('ran'));
  const behind = budget.hold(4, never(), () => Promise.resolve('ran'));
  cancel.abort(new Error('Cancelled'));
  await expect(cancelled).rejects.toThrow('Cancelled');
  expect(await behind).toBe('ran');
});
