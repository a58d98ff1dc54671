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

it('ends runs by itself where an entry always fails, a body never comes, or a provider never works', async () => {
  const spoilLast = (spoil) => (call) => (call.prompt === 'q5' ? spoil(call) : knowItAll(call));
  const oops = () => ({ status: 500, body: 'Oops' });
  const runs = await Promise.all([
    startOn(spoilLast(oops), 5),
    startOn(
      spoilLast(({ response }) => response.flushHeaders()),
      5,
    ),
    startOn(oops, 1000),
  ]);
  expect(await Promise.all(runs.map(({ id }) => settledRun(api, id, undefined, 110_000)))).toMatchObject([
    { status: 'COMPLETED', summaries: [{ counted: 4 }] },
    { status: 'COMPLETED', summaries: [{ counted: 4 }] },
    { status: 'FAILED', done: 1000, statusReason: expect.stringContaining('Oops') },
  ]);
});

it('stores 6,000 answers of 100 KB as they land, in memory that does not grow with them', async () => {
  const status = `/proc/${assay.processes.get('runner-1').pid}/status`;
  const peakMb = () =>
    process.platform === 'linux'
      ? Number(/VmHWM:\s+(\d+)/.exec(readFileSync(status, 'utf8'))?.[1]) / 1000
      : 0;
  const { provider, id } = await startOn(({ prompt }) => prompt.padEnd(100_000, ' lorem ipsum'), 6000, {
    maxConcurrency: 32,
  });
  provider.keepsCalls = false;
  await eventually(async () => (await readRun(api, id, 'done')).done >= 2000, 100_000);
  const early = peakMb();
  expect(await settledRun(api, id, 'status done', 200_000)).toEqual({ status: 'COMPLETED', done: 6000 });
  process.stderr.write(`The runner's peak: ${early} MB at 2,000 answers, ${peakMb()} MB at 6,000\n`);
  // The last 4,000 answers are 400 MB.
  expect(peakMb() - early).toBeLessThan(100);
}, 300_000);
