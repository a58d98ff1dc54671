import { setTimeout as sleep } from 'node:timers/promises';
import { CallError } from '#core/models/call-error';
import { ActiveRun } from '../calls/active-run.ts';
import { LaneWindows } from './lane-windows.ts';

const FULL = 2 * 32 + 64;

/** A run with one model for each of these providers, whose every lane takes all the room that it is given. */
async function filled(providers, trials = 1) {
  const models = Object.fromEntries(providers.map((provider, at) => [`m${at}`, { provider }]));
  const candidates = Object.keys(models).map((model) => ({ model }));
  const scorers = [{ kind: 'JUDGE', judge: { model: 'judge' } }];
  const plan: any = { models, trials, candidates, scorers };
  const run = new ActiveRun('run', plan, 0, null);
  run.gates.add({ capacity: 32 } as any);
  const windows = new LaneWindows(run);
  const { signal } = new AbortController();
  const underWay = providers.map(() => 1);
  const settle = async () => {
    await sleep(60);
    windows.review();
    await sleep(0);
  };
  await Promise.all(providers.map((_, lane) => windows.enter(lane, signal)));
  await settle();
  providers.forEach(async (_, lane) => {
    for (const own = new AbortController(); ; underWay[lane]++) await windows.enter(lane, own.signal);
  });
  await settle();
  const fail = (model, purpose) =>
    run.healthOf(ActiveRun.roleOf(model, purpose)).failed(0, Infinity, new CallError('transient', 'Down'), 1);
  return { underWay, fail, settle };
}

it("shares two windows among one provider's lanes, and leaves another provider's whole", async () => {
  const { underWay } = await filled(['other', ...Array(64).fill('p')]);
  expect(underWay).toEqual([FULL, ...Array(64).fill(4)]);
});

it('gives failing lanes enough entries to show an outage, and the rest their room', async () => {
  const { underWay, fail, settle } = await filled(Array(64).fill('p'));
  for (let lane = 1; lane < 64; lane++) fail(`m${lane}`, 'answer');
  await settle();
  expect(underWay).toEqual([FULL, ...Array(63).fill(16)]);
});

it("gives every lane enough entries to show its judge's outage", async () => {
  const { underWay, fail, settle } = await filled(Array(64).fill('p'), 5);
  fail('judge', 'verdict');
  await settle();
  expect(underWay).toEqual(Array(64).fill(16 * 5));
});
