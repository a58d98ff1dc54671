import { setTimeout as sleep } from 'node:timers/promises';
import { knowItAll, sectionOf, useProvider, verdict } from '../providers/simulated-provider.ts';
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

const assay = useAssay({ runners: 2 });
const provider = useProvider();
const { api } = assay;
let p;
let judge;
beforeAll(async () => {
  p = await addProvider(api, provider);
  judge = (options = {}) => [{ kind: 'JUDGE', judge: { model: `${p}/judge`, ...options } }];
});

describe('the main job', () => {
  it('makes one call for each row, model and trial, and ranks the models by their judged scores', async () => {
    const rows = Array.from({ length: 20 }, (_, index) => `q${index + 1},secret-${index + 1}`);
    const dataset = await importFile(api, 'quiz.csv', `ask,gold\n${rows.join('\n')}`, {
      expectedColumn: 'gold',
    });
    provider.script = (call) => {
      if (call.isJudge) return knowItAll(call);
      const row = Number(call.prompt.slice('Q: q'.length));
      return row <= { best: 20, half: 10, worst: 0 }[call.model] ? `secret-${row}` : 'No idea';
    };
    const evaluation = await addEvaluation(api, {
      datasetIds: [dataset.id],
      models: ['worst', 'best', 'half'].map((model) => `${p}/${model}`),
      promptTemplate: 'Q: {ask}',
      trials: 2,
      scorers: judge(),
    });

    const run = await runToEnd(api, evaluation);

    expect(run).toMatchObject({ status: 'COMPLETED', total: 120, done: 120 });
    expect(run.summaries).toMatchObject([
      { candidate: { label: `${p}/best` }, meanScore: 1, passRate: 1, counted: 40, total: 40 },
      { candidate: { label: `${p}/half` }, meanScore: 0.5, passRate: 0.5 },
      { candidate: { label: `${p}/worst` }, meanScore: 0, passRate: 0 },
    ]);
    expect(provider.answerCalls).toHaveLength(120);
    expect(JSON.stringify(provider.answerCalls.map(({ body }) => body))).not.toContain('secret');
    expect(JSON.stringify(provider.judgeCalls.map(({ body }) => body.messages))).not.toContain(`${p}/`);

    const fields =
      'entry { position } candidate { model } trial prompt outputTokens latencyMs scores { raw reason }';
    const results = await allResults(api, run.id, fields);
    expect(
      results.slice(0, 7).map((r) => `${r.entry.position} ${r.candidate.model.split('/')[1]} ${r.trial}`),
    ).toEqual(['1 worst 1', '1 worst 2', '1 best 1', '1 best 2', '1 half 1', '1 half 2', '2 worst 1']);
    expect(results[2]).toMatchObject({
      prompt: 'Q: q1',
      outputTokens: 5,
      latencyMs: expect.any(Number),
      scores: [{ raw: 10, reason: 'Because.' }],
    });
  });

  it('runs far more than 500 rows, each exactly once, across runners and within the concurrency', async () => {
    const limited = await addProvider(api, provider, { maxConcurrency: 6 });
    provider.script = async (call) => sleep(2, knowItAll(call));
    const run = await runToEnd(api, await addEvaluation(api, { entries: 1500, models: [`${limited}/m`] }));
    expect(run.summaries).toMatchObject([{ counted: 1500, meanScore: 1 }]);
    expect(provider.calls).toHaveLength(1500);
    expect(provider.mostInFlight).toBe(6);
  });

  it("runs an agent's default model and the listed ones, a model in both once, with both system prompts", async () => {
    const agent = await api.mutate('createAgent', {
      name: 'Pirate',
      systemPrompt: 'Arr.',
      defaultModel: `${p}/own`,
    });
    const evaluation = await addEvaluation(api, {
      entries: 1,
      agentIds: [agent.id],
      models: [`${p}/other`, `${p}/own`],
      includeDefaultModel: true,
      systemPrompt: 'About {prompt}.',
    });
    const { prompts } = await api.ask(
      `{ evaluation(id: "${evaluation}") { prompts { systemPrompt prompt } } }`,
    );
    expect(provider.calls).toHaveLength(0);

    await runToEnd(api, evaluation);

    expect(provider.calls.map(({ model }) => model).toSorted((a, b) => a.localeCompare(b))).toEqual([
      'other',
      'own',
    ]);
    expect(prompts[0]).toEqual({ systemPrompt: 'Arr.\n\nAbout q1.', prompt: 'q1' });
    expect(provider.calls[0]).toMatchObject({ system: prompts[0].systemPrompt, prompt: prompts[0].prompt });
  });

  it('gives every trial its own call', async () => {
    let counter = 0;
    provider.script = () => String(++counter);
    const run = await runToEnd(api, await addEvaluation(api, { entries: 1, models: [`${p}/m`], trials: 3 }));
    expect(new Set((await allResults(api, run.id)).map(({ answer }) => answer))).toEqual(
      new Set(['1', '2', '3']),
    );
  });

  it('keeps text that PostgreSQL dislikes, in entries and in answers', async () => {
    const awkward = 'nul \0, half \ud83d, escape \uffff0000, slash \\u0000 \\, 雪 🙂';
    provider.script = (call) => (call.isJudge ? verdict(10, awkward) : call.prompt);
    const entries = [{ prompt: awkward, expected: awkward }];
    const run = await runToEnd(
      api,
      await addEvaluation(api, { entries, models: [`${p}/m`], systemPrompt: awkward, scorers: judge() }),
    );
    expect(provider.answerCalls[0].system).toBe(awkward);
    expect(await allResults(api, run.id, 'answer entry { expected } scores { reason }')).toEqual([
      { answer: awkward, entry: { expected: awkward }, scores: [{ reason: awkward }] },
    ]);
  });

  it('summarises each dataset, and filters results by candidate and status', async () => {
    const datasetIds = [
      await addDataset(api, 2),
      await addDataset(api, [{ prompt: 'q1', expected: 'no' }, { prompt: 'q2' }]),
    ];
    const run = await runToEnd(api, await addEvaluation(api, { datasetIds, models: [`${p}/a`, `${p}/b`] }));
    const read = await readRun(
      api,
      run.id,
      `second: summaries(datasetId: "${datasetIds[1]}") { meanScore counted total }
       own: results(candidateId: "${run.summaries[1].candidate.id}") { totalCount nodes { candidate { model } } }
       unscored: results(status: UNSCORED, first: 1) { totalCount nodes { error } pageInfo { hasNextPage } }`,
    );
    expect(read.second[0]).toEqual({ meanScore: 0, counted: 1, total: 2 });
    expect(read.own).toEqual({
      totalCount: 4,
      nodes: Array.from({ length: 4 }, () => ({ candidate: { model: `${p}/b` } })),
    });
    expect(read.unscored).toEqual({
      totalCount: 2,
      nodes: [{ error: expect.stringContaining('"expected" is empty') }],
      pageInfo: { hasNextPage: true },
    });
  });
});

describe('choosing rows', () => {
  const positions = async (run) => (await allResults(api, run.id)).map(({ entry }) => entry.position);

  it('takes a range, or the same sample each time', async () => {
    const evaluation = await addEvaluation(api, { entries: 50, models: [`${p}/m`] });
    const range = await runToEnd(api, evaluation, { rows: { from: 3, to: 5 } }, 'id partial');
    expect(range.partial).toBe(true);
    expect(await positions(range)).toEqual([3, 4, 5]);

    const sample = await positions(await runToEnd(api, evaluation, { sample: 8 }));
    expect(new Set(sample).size).toBe(8);
    expect(await positions(await runToEnd(api, evaluation, { sample: 8 }))).toEqual(sample);
  });

  it('refuses a range outside the rows and an empty dataset, and stores no run', async () => {
    const evaluation = await addEvaluation(api, { entries: 3, models: [`${p}/m`] });
    expect(await refusalOf(startRun(api, evaluation, { rows: { from: 2, to: 9 } }))).toEqual(
      refusal('BAD_USER_INPUT', /Rows 2 to 9 .* has 3 rows/),
    );
    expect(
      await refusalOf(startRun(api, await addEvaluation(api, { entries: 0, models: [`${p}/m`] }))),
    ).toEqual(refusal('BAD_USER_INPUT', /is empty/));
    expect(await api.ask(`{ runs(evaluationId: "${evaluation}") { totalCount } }`)).toEqual({
      totalCount: 0,
    });
  });

  it('returns the same run for the same idempotency key, even at the same moment', async () => {
    const evaluation = await addEvaluation(api, { models: [`${p}/m`] });
    const ids = await Promise.all([1, 2, 3].map(() => startRun(api, evaluation, { idempotencyKey: 'once' })));
    expect(new Set(ids).size).toBe(1);
    await settledRun(api, ids[0]);
    expect(provider.calls).toHaveLength(3);
  });
});

describe('the judge', () => {
  it('leaves a result that it cannot score out of the mean, after three tries, keeping the reply', async () => {
    provider.script = (call) => (sectionOf(call, 'answer') === 'a3' ? 'Sorry, no idea' : knowItAll(call));
    const run = await runToEnd(api, await addEvaluation(api, { models: [`${p}/m`], scorers: judge() }));
    expect(run.summaries).toMatchObject([{ meanScore: 1, counted: 2, total: 3 }]);
    expect((await allResults(api, run.id, 'status score answer scores { reply }'))[2]).toEqual({
      status: 'UNSCORED',
      score: null,
      answer: 'a3',
      scores: [{ reply: 'Sorry, no idea' }],
    });
    expect([provider.answerCalls.length, provider.judgeCalls.length]).toEqual([3, 5]);
  });

  it('stores an answer without waiting for its verdict', async () => {
    const gate = Promise.withResolvers<void>();
    provider.script = async (call) => (call.isJudge ? gate.promise.then(() => verdict(7)) : 'Hello');
    const scorers = judge({ criteria: 'Is it {expected}?', min: 1, max: 10 });
    const id = await startRun(api, await addEvaluation(api, { entries: 1, models: [`${p}/m`], scorers }));
    expect(await eventually(async () => (await allResults(api, id))[0])).toMatchObject({
      status: 'ANSWERED',
      answer: 'Hello',
    });
    gate.resolve();
    await settledRun(api, id);
    expect(await allResults(api, id)).toMatchObject([{ status: 'SCORED', score: 2 / 3, passed: true }]);
    expect(sectionOf(provider.judgeCalls[0], 'criteria')).toBe('Is it a1?');
  });
});

describe('history', () => {
  it('shows what a run ran on, whatever is edited or deleted later', async () => {
    const dataset = await addDataset(api, [{ prompt: 'Colour?', expected: 'red' }]);
    const evaluation = await addEvaluation(api, { datasetIds: [dataset], models: [`${p}/m`] });
    const expectedIn = async (run) => (await allResults(api, run.id, 'entry { id expected }'))[0].entry;
    const before = await runToEnd(api, evaluation);
    const { id } = await expectedIn(before);

    await api.ask(`mutation { updateEntry(id: "${id}", input: { expected: "blue" }) { id } }`);
    expect(await expectedIn(await runToEnd(api, evaluation))).toEqual({ id, expected: 'blue' });
    await api.ask(`mutation { deleteDataset(id: "${dataset}") deleteEvaluation(id: "${evaluation}") }`);

    expect(await expectedIn(before)).toEqual({ id, expected: 'red' });
    expect(await readRun(api, before.id, 'evaluation { id }')).toEqual({ evaluation: null });
  });
});

describe('sharing the runners', () => {
  it('aborts the calls in flight on cancelling, and makes no more', async () => {
    provider.script = () => undefined;
    const id = await startRun(api, await addEvaluation(api, { entries: 200, models: [`${p}/m`] }));
    await eventually(() => provider.inFlight === 16);
    expect(await api.ask(`mutation { cancelRun(id: "${id}") { status } }`)).toEqual({ status: 'CANCELLED' });
    await eventually(() => provider.inFlight === 0);
    await sleep(500);
    expect(provider.inFlight).toBe(0);
    expect(await allResults(api, id)).toEqual([]);
  });

  it('finishes a small run beside a large one, and beside a provider that hangs', async () => {
    const stuck = await addProvider(api, provider);
    provider.script = async (call) => (call.model === 'stuck' ? undefined : sleep(100, knowItAll(call)));
    const large = await startRun(
      api,
      await addEvaluation(api, { entries: 5000, models: [`${stuck}/stuck`, `${p}/m`] }),
    );
    await eventually(async () => (await readRun(api, large, 'done')).done > 0);

    const small = await runToEnd(api, await addEvaluation(api, { entries: 5, models: [`${p}/m`] }));

    expect(small.status).toBe('COMPLETED');
    expect((await api.ask(`mutation { cancelRun(id: "${large}") { done } }`)).done).toBeLessThan(2500);
    await eventually(() => provider.inFlight === 0);
  });
});
