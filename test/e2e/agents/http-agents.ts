import { refusal, refusalOf } from '../../support/api.ts';
import { addEvaluation, allResults, readRun, runToEnd, settledRun } from '../../support/scenario.ts';
import {
  addAgent,
  api,
  assay,
  change,
  endpoint,
  FIELDS,
  keyed,
  p,
  provider,
  resultsOf,
  service,
} from './setup.ts';

describe('an HTTP agent', () => {
  it('is one candidate whatever the models, and is tried again after a passing failure', async () => {
    const prompt = 'Say "hi"\n\\ {expected}';
    service.script = ({ body }) =>
      service.calls.length === 1 ? { status: 503 } : { body: { answer: body.q } };
    const results = await resultsOf(
      { endpoint: endpoint() },
      { entries: [{ prompt, expected: prompt }], models: [`${p}/a`, `${p}/b`] },
    );
    expect(results).toMatchObject([{ status: 'SCORED', score: 1, candidate: { label: 'Agent' } }]);
    expect(provider.calls).toEqual([]);
  });

  it.each([
    [() => ({ body: { text: 'a1' } }), /nothing at "\/answer": \{"text"/],
    [() => ({ status: 307, headers: { location: '/elsewhere' } }), /Redirects are not followed/],
    [() => new Promise(() => {}), /deadline of 2 s/],
  ])('gives an ERROR, not a score, for a reply with no answer (%#)', async (script, message) => {
    service.script = script;
    const [result] = await resultsOf({ endpoint: endpoint({ timeoutSeconds: 2, maxRetries: 0 }) });
    expect(result).toMatchObject({ status: 'ERROR', score: null, error: expect.stringMatching(message) });
    expect(service.calls).toHaveLength(1);
  });

  it('keeps its secrets out of every reply, table and log, and takes mended ones on resuming', async () => {
    service.script = ({ url, headers: { authorization } }) =>
      authorization === 'Bearer canary-new'
        ? { body: { answer: `Hello ${authorization}` } }
        : { status: 401, body: { url, authorization } };
    const url = `${service.url}?code=canary-query`;
    const id = await addAgent({ endpoint: endpoint({ url, headers: keyed('Bearer canary-old') }) });
    const run = await runToEnd(api, await addEvaluation(api, { agentIds: [id], entries: 1 }));
    const failed = await allResults(api, run.id, FIELDS);
    const { agents } = await readRun(api, run.id, 'agents { endpoint { url headerNames } }');
    expect(agents).toEqual([{ endpoint: { url: `${service.url}?…`, headerNames: ['authorization'] } }]);

    await change(id, {
      endpoint: endpoint({ url: agents[0].endpoint.url, headers: keyed('Bearer canary-new') }),
    });
    await api.ask(`mutation { resumeRun(id: "${run.id}") { id } }`);
    await settledRun(api, run.id);

    expect(await allResults(api, run.id, 'answer')).toEqual([{ answer: 'Hello [secret]' }]);
    expect(service.calls.at(-1).url).toBe('/ask?code=canary-query');
    const tables = await Promise.all(
      ['agents', 'runs', 'results'].map((table) => assay.sql(`SELECT * FROM ${table}`)),
    );
    expect(JSON.stringify([run, failed, tables, assay.log])).not.toContain('canary');
  });

  it("sends no secret to a changed URL, nor the new URL's to the old", async () => {
    service.script = () => ({ status: 400 });
    const id = await addAgent({ endpoint: endpoint({ headers: keyed('canary-first') }) });
    const run = await runToEnd(api, await addEvaluation(api, { agentIds: [id], entries: 1 }));
    const url = `${service.url}/moved`;
    expect(await refusalOf(change(id, { endpoint: endpoint({ url }) }))).toEqual(
      refusal('BAD_USER_INPUT', /changed `url`/),
    );

    await change(id, { endpoint: endpoint({ url, headers: keyed('canary-second') }) });
    await api.ask(`mutation { resumeRun(id: "${run.id}") { id } }`);
    await settledRun(api, run.id);

    expect(await allResults(api, run.id, 'error')).toEqual([{ error: expect.stringMatching(/another URL/) }]);
    expect(service.calls).toHaveLength(1);
  });

  it('is never given the expected answer, when the evaluation is saved or the agent changed', async () => {
    const leaky = endpoint({ bodyTemplate: '{"q":"{prompt} {expected}"}' });
    const refused = refusal('BAD_USER_INPUT', /body template of "Agent" names "expected"/);
    expect(await refusalOf(addEvaluation(api, { agentIds: [await addAgent({ endpoint: leaky })] }))).toEqual(
      refused,
    );
    const id = await addAgent({ endpoint: endpoint() });
    await addEvaluation(api, { agentIds: [id] });
    expect(await refusalOf(change(id, { endpoint: leaky }))).toEqual(refused);
  });
});
