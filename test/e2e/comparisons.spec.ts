import { knowItAll, useProvider, verdict } from '../providers/simulated-provider.ts';
import { refusal, refusalOf } from '../support/api.ts';
import { useAssay } from '../support/assay.ts';
import {
  addDataset,
  addEvaluation,
  addProvider,
  allResults,
  importFile,
  numberedEntries,
  readRun,
  runToEnd,
  settledRun,
  startRun,
} from '../support/scenario.ts';

const assay = useAssay();
const provider = useProvider();
const { api } = assay;
let p;
beforeAll(async () => {
  p = await addProvider(api, provider, { maxRetries: 0 });
});

const rowOf = (call) => Number(call.prompt.slice(1));
const judge = (model = 'judge') => [{ kind: 'JUDGE', judge: { model: `${p}/${model}` } }];

/** The model `misses-7` gets the first seven entries wrong. */
const byName = (call) =>
  !call.isJudge && rowOf(call) <= Number(call.model.split('-')[1]) ? 'no' : knowItAll(call);
beforeEach(() => {
  provider.script = byName;
});

async function run({ models = ['m'], ...evaluation }: any, fields = 'id') {
  const input = { ...evaluation, models: models.map((model) => `${p}/${model}`) };
  return runToEnd(api, await addEvaluation(api, input), {}, fields);
}

const GATE = 'verdict reason comparable comparisons { pairedEntries difference }';
const compare = (baseline, other, args = '', fields = GATE) =>
  api.ask(`{ compareRuns(baselineId: "${baseline.id}", runId: "${other.id}", ${args}) { ${fields} } }`);
const update = (name, id, input) =>
  api.ask(`mutation ($input: Update${name}Input!) { update${name}(id: "${id}", input: $input) { id } }`, {
    input,
  });
const setBaseline = (evaluationId, runId, margin) =>
  api.ask(
    `mutation { setBaseline(evaluationId: "${evaluationId}", runId: "${runId}", margin: ${margin}) { baseline { margin run { id } } } }`,
  );
const rescore = (id, scorers) =>
  api.ask(`mutation ($scorers: [ScorerInput!]!) { rescoreRun(id: "${id}", scorers: $scorers) { id } }`, {
    scorers,
  });
const override = (resultId, score, rest = {}) =>
  api.mutate(
    'overrideScore',
    { resultId, score, reason: 'Read it.', ...rest },
    'status score passed scores { value } override { reason reviewer keyName createdAt originalScore }',
  );

it('compares every pair of candidates and recommends one', async () => {
  const { comparisons, recommendation } = await run(
    { entries: 40, models: ['misses-12', 'misses-0', 'misses-10'] },
    `comparisons { a { model } b { model } difference pValue significant wins ties losses }
     recommendation { best { model } summary }`,
  );
  expect(comparisons).toMatchObject([
    {
      a: { model: `${p}/misses-12` },
      b: { model: `${p}/misses-0` },
      difference: 0.3,
      wins: 12,
      ties: 28,
      significant: true,
    },
    { difference: 0.05, pValue: 0.5, significant: false },
    { difference: -0.25, losses: 10, pValue: expect.closeTo(4 / 1024, 8), significant: true },
  ]);
  expect(recommendation).toEqual({
    best: { model: `${p}/misses-0` },
    summary: expect.stringMatching(/is the best/),
  });
});

describe('the gate', () => {
  it('pairs entries by content, across datasets, orders and column names', async () => {
    const baseline = await run({ entries: 30 });
    const rows = numberedEntries(30).map(
      ({ prompt, expected }, at) => `${at === 29 ? 'changed' : expected},,${prompt}`,
    );
    const csv = `gold,note,ask\n${rows.toReversed().join('\n')}`;
    const { id } = await importFile(api, 'again.csv', csv, { promptColumn: 'ask', expectedColumn: 'gold' });
    const worse = await run({ datasetIds: [id], models: ['misses-12'] });

    const regressions =
      'regressions(first: 2, after: "0") { totalCount nodes { entry { prompt } baselineScore score } }';
    expect(await compare(baseline, worse, '', `${GATE} ${regressions}`)).toMatchObject({
      verdict: 'FAIL',
      reason: expect.stringMatching(/new or changed since the baseline: 1\./),
      comparisons: [{ pairedEntries: 29, difference: -12 / 29 }],
      regressions: { totalCount: 12, nodes: [{ entry: { prompt: 'q11' }, baselineScore: 1, score: 0 }, {}] },
    });
  });

  it('knows an attachment by its bytes, not by its upload', async () => {
    const runOn = async (...texts) => {
      const ids = await Promise.all(texts.map((text) => api.upload(`${texts.join()}.txt`, text)));
      return run({ entries: ids.map((id) => ({ prompt: 'q1', expected: 'a1', attachmentIds: [id] })) });
    };
    const result = await compare(await runOn('one', 'two', 'three'), await runOn('two', 'one', 'four'));
    expect(result.comparisons[0].pairedEntries).toBe(2);
  });

  it('compares the candidates that the caller names', async () => {
    const both = await run({ entries: 30, models: ['m', 'misses-15'] });
    const pairs = (name) => `pairs: [{ baseline: "${p}/m", run: "${name}" }]`;
    expect((await compare(both, both, 'margin: 0.2')).verdict).toBe('PASS');
    expect((await compare(both, both, pairs(`${both.id}:1`))).verdict).toBe('FAIL');
    expect(await refusalOf(compare(both, both, pairs('nobody')))).toEqual(
      refusal('BAD_USER_INPUT', /no candidate "nobody"/),
    );
    expect(await refusalOf(compare(both, both, 'margin: 2'))).toEqual(refusal('BAD_USER_INPUT', /margin/));
  });

  it("gives no verdict once the judge or the judge's settings differ", async () => {
    const baseline = await run({ entries: 5, scorers: judge('tuned') });
    const renamed = await run({ entries: 5, scorers: [{ ...judge('tuned')[0], name: 'Quality' }] });
    expect((await compare(baseline, renamed, 'margin: 0.9')).verdict).toBe('PASS');
    await api.mutate('configureModel', { name: `${p}/tuned`, temperature: 0.7 }, 'name');
    for (const model of ['tuned', 'other']) {
      expect(
        await compare(baseline, await run({ entries: 5, scorers: judge(model) }), 'margin: 0.9'),
      ).toMatchObject({
        verdict: 'INCONCLUSIVE',
        comparable: false,
        reason: expect.stringMatching(/judge's model or its settings/),
      });
    }
  });

  it('minds how files reach a judge only where the judge is shown them', async () => {
    const both = async () => [
      await run({ entries: 3, scorers: judge('reader') }),
      await run({
        entries: 3,
        scorers: [{ kind: 'JUDGE', judge: { model: `${p}/reader`, seesAttachments: true } }],
      }),
    ];
    const before = await both();
    await api.mutate('configureModel', { name: `${p}/reader`, vision: false }, 'name');
    const after = await both();
    expect((await compare(before[0], after[0])).comparable).toBe(true);
    expect((await compare(before[1], after[1])).comparable).toBe(false);
  });

  it('gives the same answer from a downloaded baseline as from its run', async () => {
    const baseline = await run({ entries: 30, trials: 2, models: ['misses-1'] }, 'id baselineUrl');
    const worse = await run({ entries: 30, models: ['misses-12'] });
    const file = await (await fetch(baseline.baselineUrl)).text();
    expect(file).not.toMatch(/q30|"a30/);
    const fields = `${GATE} baselineId regressions { totalCount }`;
    const against = async (body) =>
      api.ask(
        `{ compareRunToFile(documentId: "${await api.upload('b.json', body)}", runId: "${worse.id}") { ${fields} } }`,
      );
    expect(await against(`\uFEFF${file}`)).toEqual({
      ...(await compare(baseline, worse, '', fields)),
      verdict: 'FAIL',
    });
    expect(await refusalOf(against(file.slice(0, 99)))).toEqual(refusal('BAD_USER_INPUT', /not a baseline/));
  });
});

describe("an evaluation's baseline and history", () => {
  it('gives each later run and its event a verdict of the new persona against the old, and marks the change', async () => {
    provider.script = (call) => (call.system === 'Be vague.' && rowOf(call) <= 15 ? 'no' : knowItAll(call));
    const agent = await api.mutate('createAgent', { name: 'Helper', systemPrompt: 'Be exact.' });
    const datasetId = await addDataset(api, 30);
    const evaluation = await addEvaluation(api, {
      datasetIds: [datasetId],
      agentIds: [agent.id],
      models: [`${p}/a`, `${p}/b`],
    });
    const next = (input = {}) => runToEnd(api, evaluation, input, 'id gate { verdict baselineId margin }');
    const first = await next();
    expect(first.gate).toBeNull();
    expect(await setBaseline(evaluation, first.id, 0.15)).toEqual({
      baseline: { margin: 0.15, run: { id: first.id } },
    });
    expect((await next()).gate).toEqual({ verdict: 'PASS', baselineId: first.id, margin: 0.15 });
    expect((await next({ sample: 3 })).gate.verdict).toBe('INCONCLUSIVE');

    await update('Agent', agent.id, { name: 'Renamed', systemPrompt: 'Be vague.' });
    await api.ask(
      `mutation { addEntries(datasetId: "${datasetId}", entries: [{ prompt: "q31", expected: "a31" }]) { id } }`,
    );
    const edited = await next();
    expect(edited.gate.verdict).toBe('FAIL');
    const events = await api.ask('{ runEvents(first: 500) { runId gate { verdict } } }');
    expect(events.find(({ runId }) => runId === edited.id).gate).toEqual({ verdict: 'FAIL' });

    const history = async (args) =>
      (
        await api.ask(
          `{ evaluation(id: "${evaluation}") { history(${args}) { totalCount pageInfo { endCursor } nodes { summaries { meanScore } changes { kind } } } } }`,
        )
      ).history;
    const latest = await history('first: 1');
    expect(latest).toMatchObject({ totalCount: 3, nodes: [{ summaries: [{ meanScore: 16 / 31 }, {}] }] });
    expect(new Set(latest.nodes[0].changes.map(({ kind }) => kind))).toEqual(
      new Set(['DATASET', 'CANDIDATES', 'AGENT']),
    );
    expect((await history(`after: "${latest.pageInfo.endCursor}"`)).nodes).toMatchObject([
      { changes: [] },
      { changes: [] },
    ]);

    await api.ask(`mutation { deleteRun(id: "${first.id}") }`);
    expect((await next()).gate.verdict).toBe('INCONCLUSIVE');
    await api.ask(`mutation { clearBaseline(evaluationId: "${evaluation}") { id } }`);
    expect((await next()).gate).toBeNull();
  });

  it('replaces the summaries and the verdict when a resumed run ends again', async () => {
    const evaluation = await addEvaluation(api, { entries: 20, models: [`${p}/m`] });
    await setBaseline(evaluation, (await runToEnd(api, evaluation)).id, 0.2);
    provider.script = (call) => (rowOf(call) <= 2 ? { status: 500, body: 'Down' } : knowItAll(call));
    const fields = 'id summaries { counted } gate { verdict }';
    const lossy = await runToEnd(api, evaluation, {}, fields);
    expect(lossy).toMatchObject({ summaries: [{ counted: 18 }], gate: { verdict: 'INCONCLUSIVE' } });
    provider.script = knowItAll;
    await api.ask(`mutation { resumeRun(id: "${lossy.id}") { id } }`);
    expect(await settledRun(api, lossy.id, fields)).toMatchObject({
      summaries: [{ counted: 20 }],
      gate: { verdict: 'PASS' },
    });
  });
});

describe('rescoring', () => {
  it('scores the stored answers again, calls no candidate and pays only for verdicts', async () => {
    for (const model of ['priced', 'dear'])
      await api.mutate(
        'configureModel',
        { name: `${p}/${model}`, inputUsdPerMillion: 0, outputUsdPerMillion: 1000 },
        'name',
      );
    let serial = 0;
    provider.script = (call) =>
      rowOf(call) === 3 ? { status: 500, body: 'Down' } : `\0 ${knowItAll(call)} ${++serial}`;
    const source = await run({ entries: 3, trials: 2, models: ['priced'] });
    provider.reset();
    provider.script = () => verdict(9);

    const fields = 'id rescoredFrom costUsd summaries { counted meanScore costUsd }';
    const again = await settledRun(api, (await rescore(source.id, judge('dear'))).id, fields);

    expect(again).toMatchObject({
      rescoredFrom: source.id,
      costUsd: 0.02,
      summaries: [{ counted: 4, meanScore: 0.9, costUsd: 0.02 }],
    });
    expect([provider.answerCalls.length, provider.judgeCalls.length]).toEqual([0, 4]);
    const results = await allResults(api, again.id, 'status answer reusedFrom');
    expect(results[0]).toEqual({
      status: 'SCORED',
      answer: expect.stringContaining('\0 a1 '),
      reusedFrom: source.id,
    });
    expect(results[5]).toEqual({ status: 'ERROR', answer: null, reusedFrom: null });
    expect((await readRun(api, source.id, 'summaries { meanScore }')).summaries).toEqual([{ meanScore: 0 }]);
    const third = await settledRun(api, (await rescore(again.id, [{ kind: 'CONTAINS' }])).id, fields);
    expect(third).toMatchObject({ costUsd: 0, summaries: [{ meanScore: 1, costUsd: 0.02 }] });
  });

  it('makes a run that compares with a fresh one, even once the evaluation is deleted', async () => {
    const evaluation = await addEvaluation(api, { models: [`${p}/m`], scorers: [{ kind: 'CONTAINS' }] });
    const source = await runToEnd(api, evaluation, {}, 'id');
    await api.ask(`mutation { deleteEvaluation(id: "${evaluation}") }`);
    const again = await settledRun(api, (await rescore(source.id, [{ kind: 'EXACT' }])).id, 'id');
    expect((await compare(again, await run({ scorers: [{ kind: 'EXACT' }] }))).comparable).toBe(true);
  });

  it('waits for a run to end, and buys none of the answers that a cancelled run lacks', async () => {
    provider.script = () => undefined;
    const id = await startRun(api, await addEvaluation(api, { models: [`${p}/m`] }));
    expect(await refusalOf(rescore(id, [{ kind: 'EXACT' }]))).toEqual(refusal('CONFLICT', /Let it end/));
    await api.ask(`mutation { cancelRun(id: "${id}") { id } }`);
    provider.script = knowItAll;
    expect(await settledRun(api, (await rescore(id, [{ kind: 'EXACT' }])).id)).toMatchObject({
      status: 'FAILED',
      statusReason: expect.stringMatching(/has no answer/),
    });
  });

  it('refuses a reference that the candidates were shown', async () => {
    const { id } = await run({});
    expect(await refusalOf(rescore(id, [{ kind: 'EXACT', referenceColumn: 'prompt' }]))).toEqual(
      refusal('BAD_USER_INPUT', /candidates would see it/),
    );
  });
});

describe('checking the judge', () => {
  const figures = async (id) =>
    (await readRun(api, id, 'summaries { counted meanScore passRate }')).summaries[0];

  it("keeps the judge's own score beside an override, and the summaries follow", async () => {
    provider.script = (call) => {
      if (call.isJudge) return call.prompt.includes('q3') ? 'No idea' : verdict(8);
      return rowOf(call) === 4 ? { status: 500, body: 'Down' } : knowItAll(call);
    };
    const { id } = await run({ entries: 4, scorers: judge() });
    const [first, , unscored, error] = (await allResults(api, id, 'id')).map((result) => result.id);

    await override(first, 0.5);
    expect(await override(first, 0.2, { reviewer: 'QA rota' })).toEqual({
      status: 'SCORED',
      score: 0.2,
      passed: false,
      scores: [{ value: 0.8 }],
      override: {
        reason: 'Read it.',
        reviewer: 'QA rota',
        keyName: expect.any(String),
        createdAt: expect.any(String),
        originalScore: 0.8,
      },
    });
    expect(await figures(id)).toEqual({ counted: 2, meanScore: 0.5, passRate: 0.5 });
    await override(unscored, 0.8);
    expect(await figures(id)).toEqual({ counted: 3, meanScore: 0.6, passRate: 2 / 3 });
    expect((await readRun(api, id, 'results(overridden: true) { totalCount }')).results.totalCount).toBe(2);

    for (const resultId of [first, unscored])
      await api.ask(`mutation { removeOverride(resultId: "${resultId}") { id } }`);
    expect(await figures(id)).toEqual({ counted: 2, meanScore: 0.8, passRate: 1 });
    expect(await api.ask(`{ result(id: "${unscored}") { status override { score } } }`)).toEqual({
      status: 'UNSCORED',
      override: null,
    });

    expect(await refusalOf(override(error, 1))).toEqual(refusal('CONFLICT', /ERROR/));
    expect(await refusalOf(override(first, 8))).toEqual(refusal('BAD_USER_INPUT', /from 0 to 1/));
    expect(await refusalOf(override(first, 1, { reason: ' ' }))).toEqual(refusal('BAD_USER_INPUT', /reason/));
    expect(await refusalOf(override(`${id}:cell:99`, 1))).toEqual(refusal('NOT_FOUND', /result/));
  });

  it('draws a steady random sample, and reports agreement with its reviews', async () => {
    const { id } = await run({ entries: 60, models: ['misses-30'], scorers: judge() });
    const sample = (size) => api.ask(`{ reviewSample(runId: "${id}", size: ${size}) { id passed } }`);
    const all = await sample(500);
    expect(new Set(all.map((result) => result.id)).size).toBe(60);
    expect(all.map((result) => result.id)).not.toEqual(
      (await allResults(api, id, 'id')).map((result) => result.id),
    );
    expect(await sample(5)).toEqual(all.slice(0, 5));

    const [passes, fails] = [all.filter(({ passed }) => passed), all.filter(({ passed }) => !passed)];
    await Promise.all([
      override(passes[0].id, 1),
      override(passes[1].id, 0),
      override(fails[0].id, 0),
      override(fails[1].id, 0),
    ]);
    const agreement = (args) =>
      api.ask(
        `{ judgeAgreement(runId: "${id}", ${args}) { reviews kappa confusion { truePasses falsePasses falseFails trueFails } } }`,
      );
    expect(await agreement('')).toEqual({
      reviews: 4,
      kappa: 0.5,
      confusion: { truePasses: 1, falsePasses: 1, falseFails: 0, trueFails: 2 },
    });
    expect((await agreement('sampleSize: 2')).reviews).toBe(2);
    expect(await figures(id)).toMatchObject({ meanScore: 29 / 60 });
  });
});
