import { knowItAll, verdict } from '../../providers/simulated-provider.ts';
import { refusal, refusalOf } from '../../support/api.ts';
import { allResults, readRun } from '../../support/scenario.ts';
import { api, judge, override, provider, rowOf, run } from './setup.ts';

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
