import { knowItAll } from '../../providers/simulated-provider.ts';
import { addDataset, addEvaluation, readRun, runToEnd, settledRun } from '../../support/scenario.ts';
import { api, override, p, provider, rowOf } from './setup.ts';

const update = (name, id, input) =>
  api.ask(`mutation ($input: Update${name}Input!) { update${name}(id: "${id}", input: $input) { id } }`, {
    input,
  });
const setBaseline = (evaluationId, runId, margin) =>
  api.ask(
    `mutation { setBaseline(evaluationId: "${evaluationId}", runId: "${runId}", margin: ${margin}) { baseline { margin run { id } } } }`,
  );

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

  it('follows an override in the run or in its baseline, and leaves the event as it was', async () => {
    const evaluation = await addEvaluation(api, { entries: 10, models: [`${p}/misses-10`] });
    const [baseline, ids] = [await runToEnd(api, evaluation), 'id results { nodes { id } }'];
    await setBaseline(evaluation, baseline.id, 0.35);
    const later = await runToEnd(api, evaluation, {}, `${ids} gate { verdict } reportUrl`);
    const passAll = ({ results }) => Promise.all(results.nodes.map(({ id }) => override(id, 1)));
    const verdictNow = async () => (await readRun(api, later.id, 'gate { verdict }')).gate.verdict;
    expect(later.gate.verdict).toBe('PASS');

    await passAll(await readRun(api, baseline.id, ids));
    expect(await (await fetch(later.reportUrl)).text()).toContain('Against the baseline: FAIL');
    expect(await verdictNow()).toBe('FAIL');
    const events = await api.ask('{ runEvents(first: 500) { runId gate { verdict } } }');
    expect(events.find(({ runId }) => runId === later.id).gate).toEqual({ verdict: 'PASS' });

    await passAll(later);
    expect(await verdictNow()).toBe('PASS');
    await api.ask(`mutation { deleteRun(id: "${baseline.id}") }`);
    expect(await verdictNow()).toBe('PASS');
  });

  it.each([
    ['the baseline', 0, 'FAIL'],
    ['the run', 1, 'PASS'],
  ])('follows an override in %s that nobody read before the baseline was deleted', async (_, at, verdict) => {
    const evaluation = await addEvaluation(api, { entries: 10, models: [`${p}/misses-10`] });
    const runs = [await runToEnd(api, evaluation, {}, 'id results { nodes { id } }')];
    await setBaseline(evaluation, runs[0].id, 0.35);
    runs.push(await runToEnd(api, evaluation, {}, 'id results { nodes { id } }'));
    await Promise.all(runs[at].results.nodes.map(({ id }) => override(id, 1)));
    await api.ask(`mutation { deleteRun(id: "${runs[0].id}") }`);
    expect(await readRun(api, runs[1].id, 'gate { verdict }')).toEqual({ gate: { verdict } });
  });

  it('gives a verdict once a baseline that had lost results is resumed', async () => {
    const evaluation = await addEvaluation(api, { entries: 20, models: [`${p}/m`] });
    provider.script = (call) => (rowOf(call) <= 2 ? { status: 500, body: 'Down' } : knowItAll(call));
    const lossy = await runToEnd(api, evaluation);
    await setBaseline(evaluation, lossy.id, 0.2);
    provider.script = knowItAll;
    const later = await runToEnd(api, evaluation, {}, 'id gate { reason }');
    expect(later.gate.reason).toMatch(/Resume the baseline/);
    await api.ask(`mutation { resumeRun(id: "${lossy.id}") { id } }`);
    await settledRun(api, lossy.id);
    expect(await readRun(api, later.id, 'gate { verdict }')).toEqual({ gate: { verdict: 'PASS' } });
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
