import { setTimeout as sleep } from 'node:timers/promises';
import { knowItAll, useProvider } from '../providers/simulated-provider.ts';
import { refusal, refusalOf } from '../support/api.ts';
import { useAssay } from '../support/assay.ts';
import {
  addDataset,
  addEvaluation,
  addProvider,
  allResults,
  importFile,
  readRun,
  runToEnd,
  settledRun,
  startRun,
} from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';

const assay = useAssay();
const provider = useProvider();
const { api } = assay;
let p;
beforeAll(async () => {
  p = await addProvider(api, provider, { maxConcurrency: 4, maxRetries: 0 });
});

const act = (verb, id, fields = '{ status attempt }') =>
  api.ask(`mutation { ${verb}Run(id: "${id}") ${fields} }`);
const judged = () => [{ kind: 'JUDGE', judge: { model: `${p}/judge` } }];
const badKey = { status: 401, body: { error: { message: 'The key is wrong' } } };

/** Holds every call until the function that it gives is called. */
function holdCalls() {
  const gate = Promise.withResolvers<void>();
  provider.script = (call) => gate.promise.then(() => knowItAll(call));
  return gate.resolve;
}

describe('pausing', () => {
  it('keeps the calls in flight, starts no more, and buys nothing twice on resuming', async () => {
    const release = holdCalls();
    const id = await startRun(api, await addEvaluation(api, { entries: 300, models: [`${p}/m`] }));
    await eventually(() => provider.inFlight === 4);
    expect(await act('pause', id)).toEqual({ status: 'PAUSED', attempt: 1 });
    await eventually(
      async () => (await assay.sql('SELECT FROM run_batches WHERE owner IS NOT NULL')).length === 1,
    );
    release();
    await eventually(async () => (await readRun(api, id, 'done')).done === 4);
    await sleep(300);
    expect(provider.calls).toHaveLength(4);
    expect(
      await assay.sql("SELECT outcome ->> 'status' AS status FROM run_events WHERE run_id = $1", [id]),
    ).toEqual([{ status: 'PAUSED' }]);

    await act('resume', id);
    expect(await settledRun(api, id, 'status attempt done statusReason')).toEqual({
      status: 'COMPLETED',
      attempt: 1,
      done: 300,
      statusReason: null,
    });
    expect(provider.calls).toHaveLength(300);
  });

  it('buys nothing twice when it is resumed while those calls are still in flight', async () => {
    const release = holdCalls();
    const id = await startRun(api, await addEvaluation(api, { entries: 100, models: [`${p}/m`] }));
    await eventually(() => provider.inFlight === 4);
    await act('pause', id);
    await act('resume', id);
    release();
    expect(await settledRun(api, id, 'status done')).toEqual({ status: 'COMPLETED', done: 100 });
    expect(provider.calls).toHaveLength(100);
    expect(await refusalOf(act('pause', id))).toEqual(refusal('CONFLICT', /already ended/));
  });
});

describe('resuming', () => {
  it('redoes only the errors and the missing verdicts, as a new attempt', async () => {
    provider.script = (call) => {
      if (call.prompt === 'q7' || call.prompt === 'q180') return { status: 400, body: 'No' };
      return call.isJudge && call.prompt.includes('\nq99\n') ? 'Pass' : knowItAll(call);
    };
    const run = await runToEnd(
      api,
      await addEvaluation(api, { entries: 200, models: [`${p}/m`], scorers: judged() }),
    );
    expect(run.summaries).toMatchObject([{ counted: 197 }]);
    provider.reset();

    expect(await act('resume', run.id)).toEqual({ status: 'QUEUED', attempt: 2 });

    expect((await settledRun(api, run.id)).summaries).toMatchObject([{ counted: 200, meanScore: 1 }]);
    expect([provider.answerCalls.length, provider.judgeCalls.length]).toEqual([2, 3]);
    const events = await api.ask('{ runEvents(first: 500) { runId attempt } }');
    expect(events.filter(({ runId }) => runId === run.id)).toMatchObject([{ attempt: 1 }, { attempt: 2 }]);
  });

  it('finishes a cancelled run, and refuses a running or a superseded one', async () => {
    provider.script = (call) => (provider.calls.length > 50 ? undefined : knowItAll(call));
    const id = await startRun(api, await addEvaluation(api, { entries: 100, models: [`${p}/m`], trials: 3 }));
    await eventually(async () => (await readRun(api, id, 'done')).done === 50);
    expect(await refusalOf(act('resume', id))).toEqual(refusal('CONFLICT', /Only a paused or ended run/));
    await act('cancel', id);
    await eventually(() => provider.inFlight === 0);
    provider.reset();
    await act('resume', id);
    expect(await settledRun(api, id, 'status done')).toEqual({ status: 'COMPLETED', done: 300 });
    expect(provider.calls).toHaveLength(250);

    await assay.sql('UPDATE runs SET superseded = true WHERE id = $1', [id]);
    expect(await refusalOf(act('resume', id))).toEqual(refusal('CONFLICT', /upgrade/));
  });
});

describe('a stopped model', () => {
  it('has its remaining cells marked ERROR without a call, however many they are', async () => {
    const dataset = await importFile(api, 'many.csv', `prompt,expected\n${'q1,a1\n'.repeat(20_000)}`);
    provider.script = () => badKey;
    const run = await runToEnd(
      api,
      await addEvaluation(api, { datasetIds: [dataset.id], models: [`${p}/m`], trials: 2 }),
    );
    expect(run).toMatchObject({
      status: 'FAILED',
      done: 40_000,
      statusReason: expect.stringContaining('The key is wrong'),
    });
    expect(provider.calls.length).toBeLessThanOrEqual(4);
  });

  it('lets the others go on, and is the only one called on resuming', async () => {
    provider.script = (call) => (call.model === 'bad' ? badKey : knowItAll(call));
    const run = await runToEnd(
      api,
      await addEvaluation(api, { entries: 150, models: [`${p}/good`, `${p}/bad`], trials: 2 }),
    );
    expect(run).toMatchObject({
      status: 'COMPLETED',
      statusReason: expect.stringMatching(/bad" was stopped.*The key is wrong/),
      summaries: [{ counted: 300 }, { counted: 0 }],
    });
    provider.reset();
    await act('resume', run.id);
    expect(await settledRun(api, run.id)).toMatchObject({
      statusReason: null,
      summaries: [{ counted: 300 }, { counted: 300 }],
    });
    expect(provider.calls.map(({ model }) => model)).toEqual(Array(300).fill('bad'));
  });

  it('leaves answers UNSCORED and kept where it is the judge', async () => {
    provider.script = (call) => (call.isJudge ? badKey : knowItAll(call));
    const run = await runToEnd(
      api,
      await addEvaluation(api, { entries: 40, models: [`${p}/m`], scorers: judged() }),
    );
    expect(provider.judgeCalls.length).toBeLessThanOrEqual(4);
    expect((await allResults(api, run.id))[39]).toMatchObject({
      status: 'UNSCORED',
      answer: 'a40',
      error: expect.stringContaining('The key is wrong'),
    });
    provider.reset();
    await act('resume', run.id);
    expect((await settledRun(api, run.id)).summaries).toMatchObject([{ counted: 40 }]);
    expect(provider.answerCalls).toEqual([]);
  });
});

it('runs one set of overrides without changing the evaluation', async () => {
  const agent = await api.mutate('createAgent', {
    name: 'Clerk',
    systemPrompt: 'Old.',
    defaultModel: `${p}/m`,
  });
  const evaluation = await addEvaluation(api, { entries: 1, agentIds: [agent.id] });
  const overrides = { personas: [{ agentId: agent.id, systemPrompt: 'New.' }], settings: { trials: 2 } };
  expect(await runToEnd(api, evaluation, overrides, 'total notes datasets { name version }')).toEqual({
    total: 2,
    notes: [],
    datasets: [{ name: 'Questions', version: 1 }],
  });
  await runToEnd(api, evaluation);
  expect(provider.calls.map(({ system }) => system)).toEqual(['New.', 'New.', 'Old.']);
});

it('frees the results of a deleted run, and the deleted dataset that only it kept', async () => {
  const dataset = await addDataset(api, 5);
  const release = holdCalls();
  const id = await startRun(api, await addEvaluation(api, { datasetIds: [dataset], models: [`${p}/m`] }));
  expect(await refusalOf(act('delete', id, ''))).toEqual(refusal('CONFLICT', /Cancel it/));
  release();
  await settledRun(api, id);
  await api.ask(`mutation { deleteDataset(id: "${dataset}") }`);
  const kept = () =>
    assay.sql('SELECT FROM results WHERE run_id = $1 UNION ALL SELECT FROM entries WHERE dataset_id = $2', [
      id,
      dataset,
    ]);
  expect(await kept()).toHaveLength(10);

  await act('delete', id, '');

  expect([await kept(), await readRun(api, id, 'id')]).toEqual([[], null]);
  expect(await refusalOf(act('delete', id, ''))).toEqual(refusal('NOT_FOUND', /no run/));
});

it('keeps the calls in flight at SIGTERM, says that there is no runner, and deletes old runs once told to', async () => {
  const evaluation = await addEvaluation(api, { entries: 60, models: [`${p}/m`] });
  const [old, recent] = [
    await runToEnd(api, evaluation, { sample: 1 }),
    await runToEnd(api, evaluation, { sample: 1 }),
  ];
  await assay.sql("UPDATE runs SET finished_at = now() - interval '31 days' WHERE id = $1", [old.id]);
  provider.reset();
  const release = holdCalls();
  const id = await startRun(api, evaluation);
  await eventually(() => provider.inFlight === 4);

  const stopped = assay.kill('runner-1', 'SIGTERM');
  await eventually(
    async () => (await assay.sql('SELECT FROM run_batches WHERE owner IS NOT NULL')).length === 1,
  );
  release();
  await stopped;
  expect(await readRun(api, id, 'done statusReason')).toEqual({
    done: 4,
    statusReason: expect.stringContaining('No runner'),
  });
  const unattended = await startRun(api, evaluation);
  expect(await readRun(api, unattended, 'status statusReason')).toEqual({
    status: 'QUEUED',
    statusReason: expect.stringContaining('No runner'),
  });
  expect(await act('cancel', unattended)).toMatchObject({ status: 'CANCELLED' });

  await assay.spawn('runner-1', { ASSAY_RUN_RETENTION_DAYS: '30' });
  expect(await settledRun(api, id, 'done')).toEqual({ done: 60 });
  expect(provider.calls).toHaveLength(60);
  await eventually(async () => (await readRun(api, old.id, 'id')) === null);
  expect(await readRun(api, recent.id, 'done')).toEqual({ done: 1 });
});
