import { knowItAll, verdict } from '../../providers/simulated-provider.ts';
import { refusal, refusalOf } from '../../support/api.ts';
import { addDataset, addEvaluation, readRun, runToEnd } from '../../support/scenario.ts';
import { api, p, provider, rowOf, withTopics } from './setup.ts';

const near = (value) => expect.closeTo(value, 4);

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
