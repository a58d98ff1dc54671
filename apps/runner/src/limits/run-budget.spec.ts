import { setImmediate as tick } from 'node:timers/promises';
import * as fc from 'fast-check';
import { shareOf } from '#core/costs/budget';
import { RunBudget } from './run-budget.ts';

const cents = (max) => fc.integer({ min: 1, max });

/** Runners that spend one budget until it stops them. `calls` are what each call may cost, and the part that it does. */
async function spend(total, runners, calls) {
  const shares = Array.from({ length: runners }, () => ({ usd: 0, busy: false }));
  const paused = new AbortController();
  let [billed, exposed, mostExposed, made] = [0, 0, 0, 0];
  const work = async (budget) => {
    for (;;) {
      const [most, part] = calls[made++ % calls.length];
      while ((await budget.reserve(most, most)) === null) await budget.change(paused.signal);
      mostExposed = Math.max(mostExposed, billed + (exposed += most));
      await tick();
      const cost = Math.ceil(most * part);
      [billed, exposed] = [billed + cost, exposed - most];
      budget.release(most, cost);
    }
  };
  const workers = shares.flatMap((own) => {
    const others = shares.filter((share) => share !== own);
    const budget = new RunBudget({
      async lease(request) {
        await tick();
        const room = others.reduce((left, { usd }) => left - usd, total);
        const grant = shareOf(
          request,
          room,
          others.some(({ busy }) => busy),
        );
        Object.assign(own, { usd: grant.usd, busy: grant.usd > request.spentUsd });
        await tick();
        return grant;
      },
      exhausted: () => Promise.resolve(paused.abort()),
    });
    return [work(budget), work(budget), work(budget)];
  });
  await Promise.allSettled(workers);
  return { billed, mostExposed };
}

it('never has more at stake than the budget, and pauses only when the dearest call would not fit', async () => {
  const calls = fc.array(fc.tuple(cents(20), fc.constantFrom(0.1, 0.5, 1)), { minLength: 1, maxLength: 5 });
  const cases = await fc.sample(fc.tuple(cents(500), cents(4), calls), { seed: 6, numRuns: 100 });
  await Promise.all(
    cases.map(async ([total, runners, costs]) => {
      const { billed, mostExposed } = await spend(total, runners, costs);
      expect(mostExposed).toBeLessThanOrEqual(total);
      expect(total - billed).toBeLessThan(Math.max(...costs.map(([most]) => most)));
    }),
  );
});
