import { setTimeout as sleep } from 'node:timers/promises';
import { knowItAll, useProvider } from '../providers/simulated-provider.ts';
import { useAssay } from '../support/assay.ts';
import { addEvaluation, addProvider, readRun, runToEnd, settledRun, startRun } from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';

const assay = useAssay({ runners: 2 });
const provider = useProvider();
const { api } = assay;

async function evaluationOn(limits, entries, models = ['m']) {
  const name = await addProvider(api, provider, limits);
  return addEvaluation(api, { entries, models: models.map((model) => `${name}/${model}`) });
}

const reasonMatching = (id, pattern) =>
  eventually(async () => pattern.test((await readRun(api, id, 'statusReason')).statusReason));
const cancel = (id) => api.ask(`mutation { cancelRun(id: "${id}") { id } }`);

/** Starts two runs, and counts their calls once both say what they wait for. */
async function callsUnder(limits, reason) {
  const evaluation = await evaluationOn(limits, 1000);
  const began = performance.now();
  const ids = [await startRun(api, evaluation), await startRun(api, evaluation)];
  for (const id of ids) await reasonMatching(id, reason);
  await eventually(() => provider.calls.length >= 30);
  const counted = { calls: provider.calls.length, seconds: (performance.now() - began) / 1000 };
  await Promise.all(ids.map(cancel));
  await sleep(300);
  return counted;
}

it('holds requests a minute across runs and runners, and says so', async () => {
  const { calls, seconds } = await callsUnder({ requestsPerMinute: 1200 }, /1,200 requests a minute/);
  expect(calls).toBeLessThanOrEqual(20 * seconds + 6);
});

it('holds tokens a minute by what calls really use, and says so', async () => {
  provider.script = () => ({ content: 'a', usage: { prompt_tokens: 10, completion_tokens: 490 } });
  const { calls, seconds } = await callsUnder({ tokensPerMinute: 600_000 }, /600,000 tokens a minute/);
  expect(calls).toBeLessThanOrEqual(20 * seconds + 14);
});

it('says that it waits for a concurrency limit', async () => {
  provider.script = () => undefined;
  const id = await startRun(api, await evaluationOn({ maxConcurrency: 2 }, 5));
  await reasonMatching(id, /limit of 2 concurrent calls/);
  expect(provider.inFlight).toBe(2);
  await cancel(id);
  await eventually(() => provider.inFlight === 0);
});

it('raises a concurrency that nobody has stated while the provider keeps up', async () => {
  provider.script = (call) => sleep(300, knowItAll(call));
  await runToEnd(api, await evaluationOn({ maxConcurrency: null }, 150));
  expect(provider.mostInFlight).toBeGreaterThan(4);
});

it('makes no call to a model until its Retry-After has passed', async () => {
  const refused = {
    status: 429,
    headers: { 'retry-after': '2', 'content-type': 'text/plain' },
    body: 'Slow down',
  };
  provider.script = (call) => (provider.calls.length === 1 ? refused : knowItAll(call));
  const run = await runToEnd(api, await evaluationOn({ maxConcurrency: 1 }, 5));
  expect(run.summaries).toMatchObject([{ counted: 5, meanScore: 1 }]);
  expect(provider.calls).toHaveLength(6);
  expect(provider.calls[1].at - provider.calls[0].at).toBeGreaterThan(1990);
});

it('ends with no error against a limit that is stated only by 429s', async () => {
  const accepted: number[] = [];
  provider.script = (call) => {
    if (call.at - (accepted.at(-50) ?? -Infinity) < 1000) return { status: 429, body: 'Too many' };
    accepted.push(call.at);
    return knowItAll(call);
  };
  const run = await runToEnd(api, await evaluationOn({ maxConcurrency: null }, 200));
  expect(run.summaries).toMatchObject([{ counted: 200, meanScore: 1 }]);
  expect(provider.calls.length).toBeLessThan(400);
});

it('waits out an outage that outlasts the retries, says so, and holds up no other model', async () => {
  let isDown = true;
  provider.script = (call) =>
    isDown && call.model === 'down' ? { status: 503, body: 'Back soon\0' } : knowItAll(call);
  const id = await startRun(api, await evaluationOn({ maxRetries: 5 }, 30, ['down', 'up']));
  await reasonMatching(id, /down" is failing.*Back soon/);
  await eventually(async () => (await readRun(api, id, 'done')).done === 30);
  await sleep(6000);
  isDown = false;
  expect((await settledRun(api, id)).summaries).toMatchObject([{ counted: 30 }, { counted: 30 }]);
});

it('keeps a lone verdict waiting through an outage that only the answers show', async () => {
  let isDown = true;
  provider.script = (call) =>
    isDown && call.prompt !== 'q1' ? { status: 503, body: 'Down' } : knowItAll(call);
  const name = await addProvider(api, provider, { maxRetries: 5 });
  const scorers = [{ kind: 'JUDGE', judge: { model: `${name}/judge` } }];
  const id = await startRun(api, await addEvaluation(api, { entries: 8, models: [`${name}/m`], scorers }));
  await eventually(() => provider.judgeCalls.length >= 6);
  isDown = false;
  expect((await settledRun(api, id)).summaries).toMatchObject([{ counted: 8 }]);
});

it('does not take entries that always fail for an outage', async () => {
  provider.script = (call) =>
    /^q[1-4]$/.test(call.prompt) ? { status: 500, body: 'Oops' } : knowItAll(call);
  const run = await runToEnd(api, await evaluationOn({ maxConcurrency: 1, maxRetries: 2 }, 8));
  expect(run).toMatchObject({ status: 'COMPLETED', statusReason: null, summaries: [{ counted: 4 }] });
  expect(provider.calls).toHaveLength(4 + 4 * 3);
});
