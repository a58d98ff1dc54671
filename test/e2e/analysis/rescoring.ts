import { knowItAll, verdict } from '../../providers/simulated-provider.ts';
import { refusal, refusalOf } from '../../support/api.ts';
import {
  addEvaluation,
  allResults,
  readRun,
  runToEnd,
  settledRun,
  startRun,
} from '../../support/scenario.ts';
import { api, compare, judge, p, provider, rowOf, run } from './setup.ts';

const rescore = (id, scorers) =>
  api.ask(`mutation ($scorers: [ScorerInput!]!) { rescoreRun(id: "${id}", scorers: $scorers) { id } }`, {
    scorers,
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

  it('keeps the settings that gave the answers, when their model judges them under others', async () => {
    const evaluation = await addEvaluation(api, { entries: 1, models: [`${p}/retuned`] });
    const source = await runToEnd(api, evaluation, {}, 'id');
    await api.mutate('configureModel', { name: `${p}/retuned`, temperature: 0.5 }, 'name');
    const again = await settledRun(api, (await rescore(source.id, judge('retuned'))).id, 'id');
    await settledRun(api, (await rescore(again.id, [{ kind: 'EXACT' }])).id, 'id');
    await runToEnd(api, evaluation);

    expect(provider.judgeCalls.map(({ body }) => body.temperature)).toEqual([0.5]);
    const { history } = await api.ask(
      `{ evaluation(id: "${evaluation}") { history { nodes { changes { kind } } } } }`,
    );
    const retuned = history.nodes.map(({ changes }) => changes.some(({ kind }) => kind === 'MODEL'));
    expect(retuned).toEqual([true, false, false, false]);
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
