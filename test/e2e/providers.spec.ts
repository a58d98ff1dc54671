import { WIRES } from '../providers/wires/all.ts';
import { anthropic } from '../providers/wires/anthropic.ts';
import { compatible } from '../providers/wires/openai.ts';
import { useWire } from '../providers/wires/wire.ts';
import { refusal, refusalOf } from '../support/api.ts';
import { useAssay } from '../support/assay.ts';
import { addEvaluation, allResults, runToEnd } from '../support/scenario.ts';

const assay = useAssay();
const { api } = assay;
const server = useWire(compatible);
const configure = (input, fields = 'name') => api.mutate('configureModel', input, fields);
const MODEL = 'modelId temperature vision pdfDelivery inputUsdPerMillion outputUsdPerMillion configured';

let id;
beforeAll(async () => ({ id } = await api.mutate('createProvider', { name: 'local', ...server.provider })));

describe('providers', () => {
  const create = (input) =>
    refusalOf(api.mutate('createProvider', { ...server.provider, name: 'b', ...input }));

  it('refuses a repeated name, a missing address and a secret in an address', async () => {
    expect(await create({ name: 'local' })).toEqual(refusal('CONFLICT', /exists already/));
    expect(await create({ baseUrl: null })).toEqual(refusal('BAD_USER_INPUT', /needs a `baseUrl`/));
    expect(await create({ baseUrl: 'localhost:1' })).toEqual(refusal('BAD_USER_INPUT', /http or https/));
    expect(await create({ baseUrl: server.origin.replace('//', '//me:pw@') })).toEqual(
      refusal('BAD_USER_INPUT', /password/),
    );
  });

  it('never sends a stored key to a changed address', async () => {
    const moved = await api.mutate('createProvider', { ...server.provider, name: 'moved' });
    const move = (more) =>
      api.ask(
        `mutation { updateProvider(id: "${moved.id}", input: { baseUrl: "${server.origin}/v2" ${more} }) { hasApiKey } }`,
      );
    expect(await refusalOf(move(''))).toEqual(refusal('BAD_USER_INPUT', /Give `apiKey` again/));
    expect(await move('apiKey: null')).toEqual({ hasApiKey: false });
  });

  it('tests a key by listing models, and calls none', async () => {
    const test = (of) => api.ask(`mutation { testProvider(id: "${of}") { ok error models { name } } }`);
    const wrong = await api.mutate('createProvider', {
      ...server.provider,
      name: 'wrong',
      apiKey: 'canary-0000',
    });
    expect(await test(id)).toEqual({
      ok: true,
      error: null,
      models: [{ name: 'local/one' }, { name: 'local/two' }],
    });
    expect(await test(wrong.id)).toEqual({
      ok: false,
      error: 'HTTP 401 Incorrect API key: [key]',
      models: [],
    });
    expect(server.calls).toEqual([]);
  });

  it('always has the OCR engine, which is free, has three models and cannot judge', async () => {
    const engine = (await api.ask('{ providers { id kind } }')).find(({ kind }) => kind === 'TESSERACT');
    expect(await api.ask(`{ model(name: "tesseract/eng+fra") { ${MODEL} } }`)).toMatchObject({
      vision: true,
      pdfDelivery: 'IMAGE',
      inputUsdPerMillion: 0,
    });
    const refused = (query) => refusalOf(api.ask(query));
    expect(await refused('{ model(name: "tesseract/deu") { name } }')).toEqual(
      refusal('BAD_USER_INPUT', /"eng"/),
    );
    expect(await refused(`mutation { deleteProvider(id: "${engine.id}") }`)).toEqual(
      refusal('CONFLICT', /built in/),
    );
    expect(
      await refused('mutation { setPlatformModels(input: { judgeModel: "tesseract/eng" }) { judgeModel } }'),
    ).toEqual(refusal('BAD_USER_INPUT', /cannot judge/));
  });
});

describe('models', () => {
  it('lists those configured and those listed, whatever another provider does', async () => {
    await configure({ name: 'local/mine' });
    const names = (await api.ask('{ models { name } }')).map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(['local/mine', 'local/one', 'local/two', 'tesseract/eng']));
  });

  it('keeps what a change leaves out, and forgets on null and on reset', async () => {
    await configure({ name: 'local/k', temperature: 0, vision: false, inputUsdPerMillion: 2 });
    expect(await configure({ name: 'local/k', vision: null, pdfDelivery: 'IMAGE' }, MODEL)).toMatchObject({
      temperature: 0,
      vision: null,
      pdfDelivery: 'IMAGE',
      inputUsdPerMillion: 2,
      outputUsdPerMillion: null,
    });
    expect(await api.ask(`mutation { resetModel(name: "local/k") { ${MODEL} } }`)).toMatchObject({
      temperature: null,
      pdfDelivery: 'EXTRACTED_TEXT',
      configured: false,
    });
  });

  it('refuses settings that cannot be right', async () => {
    const refused = (input) => refusalOf(configure({ name: 'local/m', ...input }));
    expect(await refused({ name: 'nobody/m' })).toEqual(refusal('BAD_USER_INPUT', /does not exist/));
    expect(await refused({ inputUsdPerMillion: -1 })).toEqual(
      refusal('BAD_USER_INPUT', /inputUsdPerMillion/),
    );
    expect(await refused({ maxOutputTokens: 0 })).toEqual(refusal('BAD_USER_INPUT', /maxOutputTokens/));
  });

  it('compares one model at two settings, through an alias that shares its price', async () => {
    await configure({ name: 'local/base', temperature: 1, inputUsdPerMillion: 1, outputUsdPerMillion: 10 });
    expect(
      await configure({ name: 'local/brief', modelId: 'base', maxOutputTokens: 9 }, MODEL),
    ).toMatchObject({
      modelId: 'base',
      temperature: null,
      outputUsdPerMillion: 10,
    });
    await runToEnd(api, await addEvaluation(api, { entries: 1, models: ['local/base', 'local/brief'] }));
    expect(server.calls.toSorted((a, b) => (a.cap ?? 0) - (b.cap ?? 0))).toMatchObject([
      { model: 'base', temperature: 1, cap: undefined },
      { model: 'base', temperature: undefined, cap: 9 },
    ]);
  });

  it("uses the platform's models for an agent and a judge that name none", async () => {
    server.script = ({ schema }) => ({ text: schema ? '{"reasoning":"Right.","score":10}' : 'a1' });
    await api.ask(
      'mutation { setPlatformModels(input: { defaultModel: "local/d", judgeModel: "local/j" }) { judgeModel } }',
    );
    const agent = await api.mutate('createAgent', { name: 'Plain' });
    await runToEnd(api, await addEvaluation(api, { entries: 1, agentIds: [agent.id], scorers: null }));
    expect(server.calls).toMatchObject([{ model: 'd' }, { model: 'j' }]);
  });
});

describe('every kind', () => {
  const servers = WIRES.map(useWire);

  it('answers and judges in one run, with no side request', async () => {
    const models: string[] = [];
    for (const [index, each] of servers.entries()) {
      each.script = ({ schema }) => ({ text: schema ? '{"reasoning":"Right.","score":10}' : 'a1' });
      await api.mutate('createProvider', { name: `kind${index}`, ...each.provider });
      models.push(`kind${index}/${each.wire.model}`);
    }
    const model = models[WIRES.indexOf(anthropic)];
    const scorers = [{ kind: 'JUDGE', judge: { model } }];
    const run = await runToEnd(api, await addEvaluation(api, { entries: 1, models, scorers }));
    expect(await allResults(api, run.id, 'answer score error')).toEqual(
      models.map(() => ({ answer: 'a1', score: 1, error: null })),
    );
    expect(servers.map(({ requests, calls }) => requests.length - calls.length)).toEqual(models.map(() => 0));
    expect(await api.ask(`{ model(name: "${model}") { ${MODEL} } }`)).toMatchObject({
      pdfDelivery: 'NATIVE_PDF',
      outputUsdPerMillion: 15,
    });
  });
});

// Last, since these providers have their makers' addresses: nothing after this may list or call models.
it('has a provider for each key in its environment, for as long as the key is there', async () => {
  const variables =
    'OPENAI_API_KEY ANTHROPIC_API_KEY GEMINI_API_KEY OPENROUTER_API_KEY AWS_BEARER_TOKEN_BEDROCK';
  const restart = async (env) => {
    await assay.kill('gateway');
    await assay.spawn('gateway', env);
    const providers = await api.ask('{ providers { name kind fromEnvironment } }');
    return providers.filter((each) => each.fromEnvironment).map(({ name, kind }) => `${name} ${kind}`);
  };
  expect(await restart(Object.fromEntries(variables.split(' ').map((name) => [name, 'dummy'])))).toEqual([
    'anthropic ANTHROPIC',
    'bedrock BEDROCK',
    'gemini GEMINI',
    'openai OPENAI',
    'openrouter OPENROUTER',
  ]);
  const stored = async () =>
    (await api.ask('{ providers { id name requestsPerMinute } }')).find(({ name }) => name === 'openai');
  await api.ask(
    `mutation { updateProvider(id: "${(await stored()).id}", input: { requestsPerMinute: 60 }) { id } }`,
  );
  expect(await restart({})).toEqual([]);
  expect(
    await assay.sql('SELECT FROM providers WHERE from_environment AND sealed_api_key IS NOT NULL'),
  ).toEqual([]);
  await api.mutate('createProvider', { ...server.provider, name: 'gemini' });
  expect(await restart({ OPENAI_API_KEY: 'dummy', GEMINI_API_KEY: 'dummy' })).toEqual(['openai OPENAI']);
  expect((await stored()).requestsPerMinute).toBe(60);
});
