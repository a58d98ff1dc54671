import { readFileSync } from 'node:fs';
import { knowItAll, SimulatedProvider } from '../providers/simulated-provider.ts';
import { useAssay } from '../support/assay.ts';
import {
  addEvaluation,
  addProvider,
  allResults,
  readRun,
  settledRun,
  startRun,
} from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';

const assay = useAssay();
const { api } = assay;
const providers: SimulatedProvider[] = [];
afterAll(() => Promise.all(providers.map((provider) => provider.stop())));

/** Starts a run on a provider of its own that has the default deadline and retries. */
async function startOn(script, entries, settings = {}) {
  const provider = await new SimulatedProvider().start(script);
  providers.push(provider);
  const name = await addProvider(api, provider, settings);
  return { provider, id: await startRun(api, await addEvaluation(api, { entries, models: [`${name}/m`] })) };
}

it('takes a row again after its runner is killed, but not for ever', async () => {
  const { provider, id } = await startOn(() => undefined, 1);
  await eventually(() => provider.inFlight === 1);
  await assay.kill('runner-1');
  // As if seven runners before this one had died on it, and all were already known to be dead.
  await assay.sql('UPDATE run_batches SET takes = 7; DELETE FROM runners');
  await assay.spawn('runner-1');
  await eventually(() => provider.calls.length === 2);
  await assay.kill('runner-1');
  await assay.sql('DELETE FROM runners');
  await assay.spawn('runner-1');
  await settledRun(api, id);
  expect(await allResults(api, id)).toMatchObject([
    { status: 'ERROR', error: expect.stringContaining('8 times') },
  ]);
  expect(provider.calls).toHaveLength(2);
});

describe('beside runs that are stuck for a minute', () => {
  let stuck;
  beforeAll(async () => {
    const spoilLast = (spoil) => (call) => (call.prompt === 'q5' ? spoil(call) : knowItAll(call));
    const oops = () => ({ status: 500, body: 'Oops' });
    stuck = await Promise.all([
      startOn(spoilLast(oops), 5),
      startOn(
        spoilLast(({ response }) => response.flushHeaders()),
        5,
      ),
      startOn(oops, 1000),
    ]);
    // Its deadline follows its slowest reply, which the big run must not slow.
    await eventually(async () => (await readRun(api, stuck[1].id, 'done')).done === 4);
  });

  it('stores 2,400 answers of 100 KB as they land, in memory that does not grow with them', async () => {
    const status = `/proc/${assay.processes.get('runner-1').pid}/status`;
    const peakMb = () =>
      process.platform === 'linux'
        ? Number(/VmHWM:\s+(\d+)/.exec(readFileSync(status, 'utf8'))?.[1]) / 1000
        : 0;
    const { provider, id } = await startOn(({ prompt }) => prompt.padEnd(100_000, ' lorem ipsum'), 2400, {
      maxConcurrency: 32,
    });
    provider.keepsCalls = false;
    await eventually(async () => (await readRun(api, id, 'done')).done >= 800, 100_000);
    const early = peakMb();
    expect(await settledRun(api, id, 'status done', 100_000)).toEqual({ status: 'COMPLETED', done: 2400 });
    process.stderr.write(`The runner's peak: ${early} MB at 800 answers, ${peakMb()} MB at 2,400\n`);
    // The last 1,600 answers are 160 MB.
    expect(peakMb() - early).toBeLessThan(130);
  });

  it('ends them by itself, where an entry always fails, a body never comes, or a provider never works', async () => {
    expect(await Promise.all(stuck.map(({ id }) => settledRun(api, id, undefined, 110_000)))).toMatchObject([
      { status: 'COMPLETED', summaries: [{ counted: 4 }] },
      { status: 'COMPLETED', summaries: [{ counted: 4 }] },
      { status: 'FAILED', done: 1000, statusReason: expect.stringContaining('Oops') },
    ]);
  });
});
