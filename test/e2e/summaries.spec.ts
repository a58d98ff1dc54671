import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { freePort } from '#cli/local/ports';
import { knowItAll, sectionOf, useProvider, verdict } from '../providers/simulated-provider.ts';
import { Api, refusal, refusalOf } from '../support/api.ts';
import { useAssay } from '../support/assay.ts';
import {
  addDataset,
  addEvaluation,
  addProvider,
  numberedEntries,
  readRun,
  runToEnd,
} from '../support/scenario.ts';

const assay = useAssay();
const provider = useProvider();
const { api } = assay;
let p;
beforeAll(async () => {
  p = await addProvider(api, provider, { maxRetries: 0 });
});

const rowOf = (call) => Number(call.prompt.slice(1));
const near = (value) => expect.closeTo(value, 4);
const withTopics = (topics) =>
  numberedEntries(topics.length).map((entry, at) => ({
    ...entry,
    cells: [{ column: 'topic', value: topics[at] }],
  }));

describe('summaries', () => {
  it('gives intervals, pass@k, tokens and cost with the entry as the unit', async () => {
    await api.mutate(
      'configureModel',
      { name: `${p}/priced`, inputUsdPerMillion: 1, outputUsdPerMillion: 10 },
      'name',
    );
    const left = { priced: [3, 2, 0, 2], unpriced: [0, 0, 0, 0] };
    provider.script = (call) => (left[call.model][rowOf(call) - 1]-- > 0 ? knowItAll(call) : 'no');
    const evaluation = await addEvaluation(api, {
      entries: 4,
      trials: 3,
      models: [`${p}/unpriced`, `${p}/priced`],
    });
    const { summaries, results } = await runToEnd(
      api,
      evaluation,
      {},
      `summaries { meanScore standardError meanScoreInterval { low high } passAtK { k passAtK passHatK } inputTokens outputTokens
         costUsd latencyP50Ms latencyP99Ms statusCounts { scored error } }
       results(first: 4) { nodes { costUsd judgeCostUsd deliveries reusedFrom } }`,
    );
    expect(summaries).toMatchObject([
      {
        meanScore: near(0.5833),
        standardError: near(0.2097),
        meanScoreInterval: { low: near(0.2316), high: near(0.8667) },
        passAtK: [
          { k: 1, passAtK: near(0.5833), passHatK: near(0.5833) },
          { k: 2, passAtK: 0.75, passHatK: near(5 / 12) },
          { k: 3, passAtK: 0.75, passHatK: 0.25 },
        ],
        inputTokens: 96,
        outputTokens: 60,
        costUsd: 0.000696,
        statusCounts: { scored: 12, error: 0 },
      },
      { meanScore: 0, costUsd: null },
    ]);
    expect(summaries[0].latencyP99Ms).toBeGreaterThanOrEqual(summaries[0].latencyP50Ms);
    expect(results.nodes[0]).toEqual({ costUsd: null, judgeCostUsd: null, deliveries: [], reusedFrom: null });
    expect(results.nodes[3].costUsd).toBe(0.000058);
  });

  it("gives the textbook's values for Wilson's interval, McNemar's test and pass@k", async () => {
    const runOf = async (right, input, fields) => {
      provider.script = (call) => (right[call.model](rowOf(call)) ? knowItAll(call) : 'no');
      const models = Object.keys(right).map((model) => `${p}/${model}`);
      return runToEnd(api, await addEvaluation(api, { ...input, models }), {}, fields);
    };
    const wilson = 'summaries { passRateInterval { low high } }';
    const between = (low, high) => ({ passRateInterval: { low: near(low), high: near(high) } });
    const pair = { a: (row) => row >= 11 && row <= 19, b: (row) => row <= 17 };
    expect(await runOf(pair, { entries: 20 }, `${wilson} comparisons { pValue }`)).toMatchObject({
      summaries: [between(0.6396, 0.9476), {}],
      comparisons: [{ pValue: near(0.0386) }],
    });
    expect((await runOf({ a: () => true }, { entries: 6 }, wilson)).summaries).toEqual([between(0.6097, 1)]);
    expect((await runOf({ a: () => false }, { entries: 10 }, wilson)).summaries).toEqual([
      between(0, 0.2775),
    ]);
    let left = 7;
    const tries = await runOf(
      { a: () => left-- > 0 },
      { entries: 1, trials: 10 },
      'summaries { passAtK { passAtK passHatK } }',
    );
    expect(tries.summaries[0].passAtK[1]).toEqual({ passAtK: near(0.9333), passHatK: near(0.4667) });
  });

  it('reports every scorer, with no rounding dust, whatever characters the reasons hold', async () => {
    provider.script = (call) =>
      call.isJudge
        ? verdict(9, 'nul \0 half \ud800 slash \\u')
        : rowOf(call) <= 30
          ? knowItAll(call)
          : 'zzzzzz';
    const scorers = [
      { kind: 'JUDGE', judge: { model: `${p}/judge` } },
      { kind: 'EXACT' },
      { kind: 'TRANSCRIPTION' },
    ];
    const evaluation = await addEvaluation(api, { entries: 60, models: [`${p}/m`], scorers });
    const fields =
      'summaries { meanScore scorers { scorer counted meanScore passRate metrics { name value } } }';
    const [summary] = (await runToEnd(api, evaluation, {}, fields)).summaries;
    expect(summary).toMatchObject({
      meanScore: 0.9,
      scorers: [
        { scorer: 'judge', meanScore: 0.9, passRate: 1, metrics: [] },
        { scorer: 'exact', counted: 60, meanScore: 0.5, passRate: 0.5 },
        { scorer: 'transcription', meanScore: 0.5 },
      ],
    });
    expect(summary.scorers[2].metrics).toContainEqual({ name: 'cer', value: 1 });
    expect(summary.scorers[2].metrics).toContainEqual({ name: 'microCer', value: 180 / 171 });
  });

  it('splits by dataset and by any column, as the entries were', async () => {
    const long = 'a long topic '.repeat(9);
    const datasetIds = [
      await addDataset(api, 2),
      await addDataset(api, withTopics(['maths', long, long, '', long])),
    ];
    provider.script = (call) => (rowOf(call) <= 2 ? knowItAll(call) : 'no');
    const { id } = await runToEnd(api, await addEvaluation(api, { datasetIds, models: [`${p}/m`] }));
    const { entries } = await api.ask(`{ dataset(id: "${datasetIds[1]}") { entries { nodes { id } } } }`);
    await api.ask(
      `mutation { updateEntry(id: "${entries.nodes[0].id}", input: { cells: [{ column: "topic", value: "" }] }) { id } }`,
    );

    expect(
      await readRun(
        api,
        id,
        `summaries(datasetId: "${datasetIds[1]}") { total meanScore }
         segments(column: "topic") { value entryCount summaries { total meanScore } }`,
      ),
    ).toEqual({
      summaries: [{ total: 5, meanScore: 0.4 }],
      segments: [
        { value: long, entryCount: 3, summaries: [{ total: 3, meanScore: 1 / 3 }] },
        { value: 'maths', entryCount: 1, summaries: [{ total: 1, meanScore: 1 }] },
        { value: '', entryCount: 1, summaries: [{ total: 1, meanScore: 0 }] },
      ],
    });
    expect(await refusalOf(readRun(api, id, 'segments(column: "topik") { value }'))).toEqual(
      refusal('BAD_USER_INPUT', /no column "topik".*"topic"/),
    );
  });

  it("finds a sample's segments at the positions that were drawn", async () => {
    const entries = withTopics(Array.from({ length: 40 }, (_, at) => (at % 2 ? 'even' : 'odd')));
    provider.script = (call) => (rowOf(call) % 2 ? knowItAll(call) : 'no');
    const evaluation = await addEvaluation(api, { entries, models: [`${p}/m`] });
    const fields = 'segments(column: "topic") { value summaries { meanScore } }';
    const { segments } = await runToEnd(api, evaluation, { sample: 15 }, fields);
    expect(Object.fromEntries(segments.map((s) => [s.value, s.summaries[0].meanScore]))).toEqual({
      odd: 1,
      even: 0,
    });
  });
});

describe('finding results', () => {
  let run;
  let second;
  // Each trial's answer is its own score out of 10. `x` is an outage.
  const ANSWERS = { a: ['10 10', '10 2', '1 1', '8 8'], b: ['10 10', '9 9', '3 3', 'x x'] };
  beforeAll(async () => {
    const asked = {};
    provider.script = (call) => {
      if (call.isJudge) return verdict(Number.parseInt(sectionOf(call, 'answer') ?? ''));
      const trial = (asked[call.model + call.prompt] = (asked[call.model + call.prompt] ?? -1) + 1);
      const answer = ANSWERS[call.model][rowOf(call) - 1].split(' ')[trial];
      return answer === 'x' ? { status: 500, body: 'Down' } : `${answer}${answer === '3' ? ' Été 100%' : ''}`;
    };
    const entries = withTopics(['cats', 'dogs', 'cats', 'Zebras']);
    second = await addDataset(api, entries.slice(2));
    const evaluation = await addEvaluation(api, {
      datasetIds: [await addDataset(api, entries.slice(0, 2)), second],
      models: [`${p}/a`, `${p}/b`],
      trials: 2,
      scorers: [{ kind: 'JUDGE', judge: { model: `${p}/judge` } }],
    });
    run = await runToEnd(api, evaluation, {}, 'id candidates { id }');
  });

  /** Reads three at a time, so that every filter is tried with cursors too. */
  async function find(filter) {
    const found: string[] = [];
    for (let after = null; ;) {
      const { results } = await readRun(
        api,
        run.id,
        `results(first: 3, after: ${JSON.stringify(after)}, ${filter}) {
           totalCount pageInfo { hasNextPage endCursor } nodes { prompt score candidate { model } } }`,
      );
      found.push(...results.nodes.map((r) => `${r.prompt}${r.candidate.model.at(-1)}`));
      after = results.pageInfo.endCursor;
      if (results.pageInfo.hasNextPage) continue;
      expect(results.totalCount).toBe(found.length);
      return found.join(' ');
    }
  }

  it.each([
    ['', 'q1a q1a q1b q1b q2a q2a q2b q2b q3a q3a q3b q3b q4a q4a q4b q4b'],
    ['passed: false', 'q2a q3a q3a q3b q3b'],
    ['status: ERROR', 'q4b q4b'],
    ['status: UNSUPPORTED', ''],
    ['status: SCORED, minScore: 0.3, maxScore: 0.9', 'q2b q2b q3b q3b q4a q4a'],
    ['disagreement: TRIALS', 'q2a q2a'],
    ['disagreement: CANDIDATES', 'q2a q2a q2b q2b'],
    ['search: "zebra"', 'q4a q4a q4b q4b'],
    ['search: "éTÉ"', 'q3b q3b'],
    ['search: "%"', 'q3b q3b'],
    ['orderBy: SCORE_ASC', 'q3a q3a q2a q3b q3b q4a q4a q2b q2b q1a q1a q1b q1b q2a q4b q4b'],
    ['orderBy: SCORE_DESC, search: "cats"', 'q1a q1a q1b q1b q3b q3b q3a q3a'],
  ])('filters by %s', async (filter, expected) => {
    expect(await find(filter)).toBe(expected);
  });

  it('filters by candidate and dataset', async () => {
    const b = `candidateId: "${run.candidates[1].id}"`;
    expect(await find(b)).toBe('q1b q1b q2b q2b q3b q3b q4b q4b');
    expect(await find(`${b}, datasetId: "${second}", status: SCORED`)).toBe('q3b q3b');
    expect(await refusalOf(find('candidateId: "nobody"'))).toEqual(refusal('NOT_FOUND', /candidate/));
  });

  it('searches entries that have files and no cells', async () => {
    provider.script = () => 'A receipt';
    const entries = [{ attachmentIds: [await api.upload('note.txt', 'Paid')] }];
    const scorers = [{ kind: 'REGEX', regex: { pattern: 'receipt' } }];
    const evaluation = await addEvaluation(api, {
      entries,
      promptTemplate: 'Read it.',
      models: [`${p}/m`],
      scorers,
    });
    const fields =
      'results(search: "RECEIPT") { totalCount } beyond: results(after: "99999999999") { nodes { id } }';
    expect(await runToEnd(api, evaluation, {}, fields)).toMatchObject({
      results: { totalCount: 1 },
      beyond: { nodes: [] },
    });
  });

  it('lays entries against candidates', async () => {
    const matrix = async (args) =>
      (
        await readRun(
          api,
          run.id,
          `matrix(${args}) { totalCount pageInfo { hasNextPage } nodes { entry { prompt } cells { meanScore results { trial } } } }`,
        )
      ).matrix;
    const both = [{ trial: 1 }, { trial: 2 }];
    expect(await matrix('first: 1, after: "2"')).toEqual({
      totalCount: 4,
      pageInfo: { hasNextPage: false },
      nodes: [
        {
          entry: { prompt: 'q4' },
          cells: [
            { meanScore: 0.8, results: both },
            { meanScore: null, results: both },
          ],
        },
      ],
    });
    expect(await matrix('disagreement: TRIALS')).toMatchObject({
      totalCount: 1,
      nodes: [{ entry: { prompt: 'q2' }, cells: [{ meanScore: 0.6 }, { meanScore: 0.9 }] }],
    });
    expect((await matrix('after: "99"')).nodes).toEqual([]);
  });

  it('reads the results and summaries of any number of runs in the same number of statements', async () => {
    const url = new URL(assay.env.DATABASE_URL!);
    const upstream = { host: url.hostname, port: Number(url.port) };
    let statements = 0;
    const tap = createServer((client) => {
      const server = connect(upstream);
      client.on(
        'data',
        (bytes) =>
          (statements += +/\b(results|entries|run_summaries|run_tallies|dataset_versions)\b/.test(
            String(bytes),
          )),
      );
      client
        .on('error', () => server.destroy())
        .pipe(server.on('error', () => client.destroy()))
        .pipe(client);
    });
    await once(tap.listen(0, '127.0.0.1'), 'listening');
    url.host = `127.0.0.1:${(tap.address() as any).port}`;
    const port = String(await freePort());
    await assay.spawn('gateway-tapped', { DATABASE_URL: url.href, ASSAY_PORT: port });
    for (const entries of [2, 3])
      await runToEnd(api, await addEvaluation(api, { entries, models: [`${p}/m`, `${p}/n`] }));

    const fields =
      'id summaries { meanScore } comparisons { wins } recommendation { summary } results(first: 2) { totalCount nodes { id answer entry { id } } }';
    const read = async (first) => {
      statements = 0;
      const { nodes } = await new Api(`http://127.0.0.1:${port}`, api.key).ask(
        `{ runs(first: ${first}) { nodes { ${fields} } } }`,
      );
      return { nodes, statements };
    };
    const [one, all] = [await read(1), await read(50)];
    await assay.kill('gateway-tapped');
    tap.close();

    expect(one.statements).toBeGreaterThan(0);
    expect(all.statements).toBe(one.statements);
    for (const node of all.nodes) expect(node).toEqual(await readRun(api, node.id, fields));
  });

  it("keeps a superseded run's scores, and withdraws its entries unless they are asked for", async () => {
    const [{ id }] = (await readRun(api, run.id, 'results { nodes { id } }')).results.nodes;
    await assay.sql('UPDATE runs SET superseded = true WHERE id = $1', [run.id]);
    const views = async (include) => {
      const flag = `includeSuperseded: ${include}`;
      const { data } = await api.raw(`{
        run(id: "${run.id}") { results(${flag}) { nodes { id } } matrix(${flag}) { totalCount } baselineUrl(${flag})
          segments(column: "topic", ${flag}) { value } summaries { counted } }
        result(id: "${id}", ${flag}) { id } reviewSample(runId: "${run.id}", ${flag}) { id } }`);
      const { results, matrix, segments, baselineUrl, summaries } = data.run;
      expect(summaries).toEqual([{ counted: 8 }, { counted: 6 }]);
      return [
        results.nodes.length,
        matrix.totalCount,
        segments.length,
        data.reviewSample.length,
        !!data.result,
        !!baselineUrl,
      ];
    };
    expect(await views(false)).toEqual([0, 0, 0, 0, false, false]);
    expect(await views(true)).toEqual([16, 4, 3, 14, true, true]);
    expect(
      await refusalOf(api.ask(`mutation { rescoreRun(id: "${run.id}", scorers: [{ kind: EXACT }]) { id } }`)),
    ).toEqual(refusal('CONFLICT', /superseded/));
  });
});
