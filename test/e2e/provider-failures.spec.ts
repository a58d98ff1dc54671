import { knowItAll, useProvider } from '../providers/simulated-provider.ts';
import { useAssay } from '../support/assay.ts';
import { addEvaluation, addProvider, allResults, runToEnd } from '../support/scenario.ts';

const assay = useAssay({
  env: { OPENAI_API_KEY: 'canary-env-key', OPENAI_CUSTOM_HEADERS: 'X-Secret: canary-header' },
});
const provider = useProvider();
const { api } = assay;

async function runOn(settings = {}, entries = 1, models = ['m']) {
  const name = await addProvider(api, provider, settings);
  const run = await runToEnd(
    api,
    await addEvaluation(api, { entries, models: models.map((model) => `${name}/${model}`) }),
  );
  return { ...run, results: await allResults(api, run.id, 'status answer score error stopReason') };
}

it('waits as long as Retry-After says, and stores one result', async () => {
  const refused = {
    status: 429,
    headers: { 'retry-after': '1', 'content-type': 'text/plain' },
    body: 'Slow down',
  };
  provider.script = (call) => (provider.calls.length === 1 ? refused : knowItAll(call));
  expect((await runOn()).results).toMatchObject([{ status: 'SCORED', score: 1 }]);
  expect(provider.calls[1].at - provider.calls[0].at).toBeGreaterThan(990);
});

it('tries again after a 500 and after garbage', async () => {
  const replies = [{ status: 500, body: 'Oops' }, { body: '{"choices": [' }, { body: {} }];
  provider.script = (call) => replies.shift() ?? knowItAll(call);
  expect((await runOn()).results).toMatchObject([{ status: 'SCORED', score: 1 }]);
});

it('ends a call whose body never comes, as an error with no score', async () => {
  provider.script = (call) => (call.prompt === 'q2' ? call.response.flushHeaders() : knowItAll(call));
  const run = await runOn({ timeoutSeconds: 2, maxRetries: 0 }, 2);
  expect(run.results[1]).toMatchObject({
    status: 'ERROR',
    score: null,
    error: expect.stringContaining('deadline'),
  });
  expect(run.summaries).toMatchObject([{ meanScore: 1, counted: 1, total: 2 }]);
});

it('scores a refusal and a cut-off answer as they stand, and marks them', async () => {
  provider.script = ({ prompt }) =>
    prompt === 'q1' ? { content: 'a1', finishReason: 'length' } : { message: { refusal: 'I will not.' } };
  expect((await runOn({}, 2)).results).toMatchObject([
    { status: 'SCORED', score: 1, stopReason: 'TRUNCATED' },
    { status: 'SCORED', score: 0, stopReason: 'REFUSED', answer: 'I will not.' },
  ]);
});

it('counts too long an input against the model', async () => {
  provider.script = () => ({
    status: 400,
    body: { error: { code: 'context_length_exceeded', message: 'Too long' } },
  });
  expect(await runOn()).toMatchObject({
    status: 'COMPLETED',
    results: [{ status: 'UNSUPPORTED', score: 0 }],
  });
});

it('stops a model that has no quota, and lets the others go on', async () => {
  const noQuota = { status: 429, headers: { 'retry-after': '86400' }, body: 'Come back tomorrow' };
  provider.script = (call) => (call.model === 'poor' ? noQuota : knowItAll(call));
  const run = await runOn({ maxConcurrency: 2 }, 40, ['poor', 'rich']);
  expect(run.summaries).toMatchObject([{ counted: 40 }, { counted: 0, meanScore: null }]);
  expect(run.results[0]).toMatchObject({
    status: 'ERROR',
    error: expect.stringContaining('Come back tomorrow'),
  });
  expect(provider.calls.filter(({ model }) => model === 'poor').length).toBeLessThanOrEqual(2);
});

it('fails a run with a bad key, and shows and stores that key nowhere', async () => {
  provider.script = ({ headers }) => ({
    status: 401,
    body: { error: { message: `Bad ${headers.authorization}` } },
  });
  const run = await runOn({ apiKey: 'canary-7731' });
  expect(provider.calls[0].headers.authorization).toBe('Bearer canary-7731');
  expect(run).toMatchObject({ status: 'FAILED', statusReason: expect.stringContaining('401') });
  const stored = await assay.sql(
    'SELECT providers::text FROM providers UNION ALL SELECT runs::text FROM runs',
  );
  expect(JSON.stringify([run, stored, assay.log])).not.toContain('canary');
});

it("sends nothing from OpenAI's environment variables to another server", async () => {
  await runOn();
  expect(JSON.stringify(provider.calls[0].headers)).not.toContain('canary');
  expect(await api.ask('{ providers { name hasApiKey } }')).toContainEqual({
    name: 'openai',
    hasApiKey: true,
  });
});
