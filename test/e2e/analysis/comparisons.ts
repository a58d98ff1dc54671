import { refusal, refusalOf } from '../../support/api.ts';
import { importFile, numberedEntries } from '../../support/scenario.ts';
import { api, compare, GATE, judge, p, run } from './setup.ts';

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
