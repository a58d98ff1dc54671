import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from 'graphql-ws';
import { freePort } from '#cli/local/ports';
import { knowItAll, useProvider } from '../providers/simulated-provider.ts';
import { Api } from '../support/api.ts';
import { Assay } from '../support/assay.ts';
import { addEvaluation, addProvider, allResults, startRun } from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';

const ENTRIES = 1500;
const assay = new Assay();
const provider = useProvider();
afterAll(() => assay.stop());

it('a run started through one gateway is followed through another while all four services restart', async () => {
  await assay.prepare();
  const port = String(await freePort());
  const services = { 'gateway-1': {}, 'gateway-2': { ASSAY_PORT: port }, 'runner-1': {}, 'runner-2': {} };
  await Promise.all(Object.entries(services).map(([name, env]) => assay.spawn(name, env)));
  const [first, second] = [assay.api, new Api(`http://127.0.0.1:${port}`, assay.api.key)];

  // Slow enough to outlast the restarts, so that each finds calls in flight.
  let delayMs = 1000;
  provider.script = (call) => sleep(delayMs, knowItAll(call));
  const name = await addProvider(first, provider, { maxConcurrency: 8 });
  const scorers = [{ kind: 'JUDGE', judge: { model: `${name}/judge` } }];
  const runId = await startRun(
    first,
    await addEvaluation(first, { entries: ENTRIES, models: [`${name}/m`], scorers }),
  );

  let connections = 0;
  const client = createClient({
    url: `ws://127.0.0.1:${port}/graphql`,
    connectionParams: second.headers,
    retryAttempts: Infinity,
    shouldRetry: () => true,
    retryWait: () => sleep(200),
    on: { connected: () => connections++ },
  });
  const progress: any[] = [];
  const followed = (async () => {
    const query = `subscription { runProgress(runId: "${runId}") { status done } }`;
    for await (const { data } of client.iterate({ query })) progress.push(data?.runProgress);
  })();
  const event = client
    .iterate({ query: 'subscription { runCompleted(after: "0") { runId status } }' })
    .next();

  for (const [service, env] of Object.entries(services)) {
    const before = progress.at(-1)?.done ?? 0;
    await eventually(() => progress.at(-1)?.done > before);
    const child = assay.processes.get(service);
    await assay.kill(service, 'SIGTERM');
    expect(child.exitCode).toBe(0);
    await assay.spawn(service, env);
  }
  expect(progress.at(-1).status).toBe('RUNNING');
  delayMs = 0;

  await followed;
  expect((await event).value).toEqual({ data: { runCompleted: { runId, status: 'COMPLETED' } } });
  await client.dispose();
  expect(connections).toBe(2);
  expect(progress.at(-1)).toEqual({ status: 'COMPLETED', done: ENTRIES });
  const done = progress.map((each) => each.done);
  expect(done).toEqual(done.toSorted((a, b) => a - b));

  expect(await allResults(second, runId, 'answer score')).toEqual(
    Array.from({ length: ENTRIES }, (_, index) => ({ answer: `a${index + 1}`, score: 1 })),
  );
  expect(await first.ask('{ runEvents { runId } }')).toEqual([{ runId }]);
  // A runner that is asked to stop lets its calls end, so nothing is bought twice.
  expect([provider.answerCalls.length, provider.judgeCalls.length]).toEqual([ENTRIES, ENTRIES]);
}, 240_000);
