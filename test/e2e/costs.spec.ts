import { setTimeout as sleep } from 'node:timers/promises';
import { knowItAll, useProvider } from '../providers/simulated-provider.ts';
import { refusal, refusalOf } from '../support/api.ts';
import { useAssay } from '../support/assay.ts';
import {
  addDataset,
  addEvaluation,
  addProvider,
  allResults,
  numberedEntries,
  readRun,
  runToEnd,
  settledRun,
  startRun,
} from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';

const assay = useAssay({ runners: 2 });
const provider = useProvider();
const { api } = assay;
let p;
beforeAll(async () => {
  p = await addProvider(api, provider);
  const price = { inputUsdPerMillion: 10, outputUsdPerMillion: 100 };
  for (const model of ['a', 'b', 'judge', 'uncapped']) {
    const maxOutputTokens = model === 'uncapped' ? null : 200;
    await api.mutate('configureModel', { name: `${p}/${model}`, ...price, maxOutputTokens }, 'name');
  }
});

/** Each such call costs one cent. */
const usage = { prompt_tokens: 100, completion_tokens: 90 };
const CENT = 0.01;
const forOneCent = (call) => ({ content: knowItAll(call), usage });
beforeEach(() => {
  provider.script = forOneCent;
});

const judged = (judge = {}) => [{ kind: 'JUDGE', judge: { model: `${p}/judge`, ...judge } }];
const evaluationOf = (entries, models, more = {}) =>
  addEvaluation(api, { entries, models: models.map((model) => `${p}/${model}`), ...more });
const resume = (id, budgetUsd: any = null) =>
  api.ask(`mutation { resumeRun(id: "${id}", budgetUsd: ${budgetUsd}) { id } }`);
const estimate = (input) =>
  api.ask(
    'query ($input: StartRunInput!) { estimateRun(input: $input) { answerCalls judgeCalls costUsd { low high } unpricedModels } }',
    { input },
  );

describe('cost', () => {
  it('counts answers, verdicts and billed retries', async () => {
    provider.script = (call) =>
      provider.calls.length === 1 ? { finishReason: 'error', usage } : forOneCent(call);
    const run = await runToEnd(
      api,
      await evaluationOf(1, ['a'], { scorers: judged() }),
      {},
      'id costUsd summaries { costUsd }',
    );
    expect(run).toMatchObject({
      costUsd: expect.closeTo(3 * CENT, 9),
      summaries: [{ costUsd: expect.closeTo(2 * CENT, 9) }],
    });
  });

  it('is null, never 0, without a price or without a count of tokens', async () => {
    expect(await runToEnd(api, await evaluationOf(1, ['a', 'unknown']), {}, 'costUsd')).toEqual({
      costUsd: null,
    });
    provider.script = () => ({ content: 'a1', usage: { prompt_tokens: null } });
    const { id } = await runToEnd(api, await evaluationOf(1, ['a']));
    await eventually(async () => (await readRun(api, id, 'costUsd')).costUsd === null);
  });

  it('remembers what an error cost after it is redone', async () => {
    const strict = await addProvider(api, provider, { maxRetries: 0 });
    await api.mutate(
      'configureModel',
      { name: `${strict}/a`, inputUsdPerMillion: 10, outputUsdPerMillion: 100 },
      'name',
    );
    provider.script = () => ({ finishReason: 'error', usage });
    const run = await runToEnd(api, await addEvaluation(api, { entries: 1, models: [`${strict}/a`] }));
    provider.script = forOneCent;
    await resume(run.id);
    expect(await settledRun(api, run.id, 'status costUsd')).toEqual({
      status: 'COMPLETED',
      costUsd: expect.closeTo(2 * CENT, 9),
    });
  });
});

describe('an estimate', () => {
  it('calls nothing, holds the true cost, and narrows once a slice has been run', async () => {
    const evaluationId = await evaluationOf(100, ['a', 'b'], { scorers: judged() });
    provider.script = (call) => ({
      content: call.isJudge ? knowItAll(call) : `${call.model} says so`,
      usage,
    });
    const before = await estimate({ evaluationId });
    expect(before).toMatchObject({ answerCalls: 200, judgeCalls: 200, unpricedModels: [] });
    expect(provider.calls).toEqual([]);
    await runToEnd(api, evaluationId, { sample: 10 });
    const after = await estimate({ evaluationId });
    for (const { costUsd } of [before, after])
      expect([costUsd.low < 4, costUsd.high > 4]).toEqual([true, true]);
    expect(after.costUsd.high / after.costUsd.low).toBeLessThan(1.3);
  });

  it('names the models with no price', async () => {
    expect(await estimate({ evaluationId: await evaluationOf(9, ['a', 'unknown']), sample: 2 })).toEqual({
      answerCalls: 4,
      judgeCalls: 0,
      costUsd: null,
      unpricedModels: [`${p}/unknown`],
    });
  });
});

describe('a budget', () => {
  it('pauses two runners when it is nearly used and never later, and a larger one finishes the run', async () => {
    provider.script = (call) => sleep(5, forOneCent(call));
    const run = await runToEnd(
      api,
      await evaluationOf(150, ['a'], { scorers: judged() }),
      { budgetUsd: 1.5 },
      'id status statusReason costUsd',
    );
    expect(run).toMatchObject({ status: 'PAUSED', statusReason: expect.stringContaining('budget of $1.5') });
    expect(run.costUsd).toBeCloseTo(provider.calls.length * CENT, 9);
    expect(run.costUsd).toBeLessThanOrEqual(1.5);
    expect(run.costUsd).toBeGreaterThan(1.45);
    expect(new Set(provider.calls.map(({ body }) => body.max_tokens))).toEqual(new Set([200]));

    expect(await refusalOf(resume(run.id, 1))).toEqual(refusal('BAD_USER_INPUT', /already spent \$1\.4/));
    await resume(run.id, 3.1);
    expect(await settledRun(api, run.id, 'status costUsd')).toEqual({
      status: 'COMPLETED',
      costUsd: expect.closeTo(3, 9),
    });
    expect(provider.calls).toHaveLength(300);
  });

  it('holds when every call uses its whole cap', async () => {
    provider.script = (call) =>
      sleep(5, { content: 'a', usage: { prompt_tokens: 100, completion_tokens: call.body.max_tokens } });
    const run = await runToEnd(api, await evaluationOf(100, ['a', 'uncapped']), { budgetUsd: 2 }, 'status');
    const billed = provider.calls.reduce(
      (sum, { body }) => sum + (100 * 10 + body.max_tokens * 100) / 1e6,
      0,
    );
    expect([run.status, billed <= 2, billed > 1.5]).toEqual(['PAUSED', true, true]);
  });

  it('is used up even where it is small beside the cap that Assay chooses', async () => {
    const run = await runToEnd(
      api,
      await evaluationOf(100, ['uncapped']),
      { budgetUsd: 0.5 },
      'status costUsd',
    );
    expect([run.status, run.costUsd <= 0.5, run.costUsd > 0.45]).toEqual(['PAUSED', true, true]);
  });

  it('never scores an answer that its own cap cut off', async () => {
    provider.script = ({ body }) =>
      body.max_tokens < 5000
        ? { content: 'a', finishReason: 'length', usage: { completion_tokens: body.max_tokens } }
        : 'a1';
    const evaluation = await evaluationOf(1, ['uncapped']);
    expect(await runToEnd(api, evaluation, { budgetUsd: 0.2 }, 'status done')).toEqual({
      status: 'PAUSED',
      done: 0,
    });
    expect((await runToEnd(api, evaluation, { budgetUsd: 9 })).summaries).toMatchObject([{ meanScore: 1 }]);
  });

  it('counts what a run spent before it had one', async () => {
    provider.script = (call) => (provider.calls.length > 20 ? { status: 401, body: 'No' } : forOneCent(call));
    const { id } = await runToEnd(api, await evaluationOf(60, ['a']));
    provider.script = forOneCent;
    await resume(id, 0.3);
    const run = await settledRun(api, id, 'status costUsd');
    expect([run.status, run.costUsd <= 0.3, run.costUsd > 0.26]).toEqual(['PAUSED', true, true]);
  });

  it('counts the calls that were still in flight when it was first given', async () => {
    const gate = Promise.withResolvers<void>();
    provider.script = (call) => gate.promise.then(() => forOneCent(call));
    const id = await startRun(api, await evaluationOf(100, ['a']));
    await eventually(() => provider.inFlight >= 4);
    await api.ask(`mutation { pauseRun(id: "${id}") { id } }`);
    await resume(id, 0.3);
    await sleep(500);
    gate.resolve();
    expect(await settledRun(api, id, 'status')).toEqual({ status: 'PAUSED' });
    expect(provider.calls.length).toBeLessThanOrEqual(30);
    expect(provider.calls.length).toBeGreaterThan(25);
  });

  it('is refused on a model with no price, and when it is not above 0', async () => {
    const evaluation = await evaluationOf(1, ['a', 'unknown']);
    expect(await refusalOf(startRun(api, evaluation, { budgetUsd: 5 }))).toEqual(
      refusal('BAD_USER_INPUT', /none for ".*\/unknown"/),
    );
    expect(await refusalOf(startRun(api, evaluation, { budgetUsd: 0 }))).toEqual(
      refusal('BAD_USER_INPUT', /more than 0/),
    );
  });
});

describe('paying less', () => {
  it('asks once for the verdict on the same answer to the same entry', async () => {
    const run = await runToEnd(
      api,
      await evaluationOf(2, ['a'], { scorers: judged(), trials: 4 }),
      {},
      'id costUsd',
    );
    expect([provider.answerCalls.length, provider.judgeCalls.length]).toEqual([8, 2]);
    expect(run.costUsd).toBeCloseTo(10 * CENT, 9);
    expect((await allResults(api, run.id)).map(({ score }) => score)).toEqual(Array(8).fill(1));
  });

  it('pays only for an added model, trial or entry when it reuses a run', async () => {
    provider.script = (call) => ({
      content: call.isJudge ? knowItAll(call) : `Call ${provider.calls.indexOf(call)}`,
      usage,
    });
    const first = await runToEnd(api, await evaluationOf(5, ['a'], { scorers: judged(), trials: 2 }));
    const paidBefore = provider.calls.length;
    const datasetIds = [await addDataset(api, [{ prompt: 'New', expected: 'x' }, ...numberedEntries(5)])];
    const wider = await evaluationOf(0, ['b', 'a'], { datasetIds, scorers: judged(), trials: 3 });

    const second = await runToEnd(api, wider, { reuseAnswersFrom: first.id }, 'id costUsd');

    const fields = 'answer trial score reusedFrom';
    const reused = (await allResults(api, second.id, fields)).filter(({ reusedFrom }) => reusedFrom);
    const earlier = await allResults(api, first.id, fields);
    expect(reused).toEqual(earlier.map((result) => ({ ...result, reusedFrom: first.id })));
    expect(provider.calls.length - paidBefore).toBe(2 * (36 - 10));
    expect(second.costUsd).toBeCloseTo(52 * CENT, 9);
  });

  it("keeps a reused answer's price, known or not, in summaries and exports", async () => {
    const evaluation = await evaluationOf(1, ['a', 'unpriced']);
    const reuse = { reuseAnswersFrom: (await runToEnd(api, evaluation)).id };
    const run = await runToEnd(api, evaluation, reuse, 'summaries { costUsd } exportUrl(format: JSONL)');

    const prices = [{ costUsd: expect.closeTo(CENT, 9) }, { costUsd: null }];
    expect(run.summaries).toEqual(prices);
    const lines = (await (await fetch(run.exportUrl)).text()).trim().split('\n');
    expect(lines.map((line) => JSON.parse(line))).toMatchObject(prices);
  });

  it("does not take a rescored run's answers for those of the settings that its judge had", async () => {
    const evaluation = await evaluationOf(1, ['retuned']);
    const { id } = await runToEnd(api, evaluation);
    await api.mutate('configureModel', { name: `${p}/retuned`, temperature: 0.5 }, 'name');
    const rescored = await api.ask(
      `mutation { rescoreRun(id: "${id}", scorers: [{ kind: JUDGE, judge: { model: "${p}/retuned" } }]) { id } }`,
    );
    await settledRun(api, rescored.id);

    await runToEnd(api, evaluation, { reuseAnswersFrom: rescored.id });

    expect(provider.answerCalls.map(({ body }) => body.temperature)).toEqual([undefined, 0.5]);
  });

  it('judges a reused answer afresh when the expected answer has changed, and reuses none for another prompt', async () => {
    const first = await runToEnd(api, await evaluationOf(1, ['a'], { scorers: judged() }));
    const reuse = { reuseAnswersFrom: first.id };
    const changed = await evaluationOf([{ prompt: 'q1', expected: 'other' }], ['a'], { scorers: judged() });
    expect((await runToEnd(api, changed, reuse)).summaries).toMatchObject([{ meanScore: 0 }]);
    expect([provider.answerCalls.length, provider.judgeCalls.length]).toEqual([1, 2]);
    await runToEnd(api, await evaluationOf(1, ['a'], { systemPrompt: 'Be brief.' }), reuse);
    expect(provider.answerCalls).toHaveLength(2);
  });
});

// Last, since one runner stays dead.
it('counts the share of a killed runner as spent, so that its lost calls cannot break a budget', async () => {
  const gate = Promise.withResolvers<void>();
  const wholeCap = { prompt_tokens: 100, completion_tokens: 200 };
  provider.script = (call) => gate.promise.then(() => ({ content: knowItAll(call), usage: wholeCap }));
  const id = await startRun(api, await evaluationOf(400, ['a']), { budgetUsd: 2.1 });
  await eventually(() => provider.inFlight >= 4);
  await Promise.all([assay.kill('runner-1'), assay.kill('runner-2')]);
  // As if their silence had been noticed.
  await assay.sql('DELETE FROM runners');
  gate.resolve();
  await assay.spawn('runner-1');

  expect(await settledRun(api, id, 'status')).toEqual({ status: 'PAUSED' });
  // The budget buys 100 such calls.
  expect(provider.calls.length).toBeLessThanOrEqual(100);
  expect(provider.calls.length).toBeGreaterThan(80);
});
