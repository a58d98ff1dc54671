import { freePort } from '#cli/local/ports';
import { MCP_KEY, STOCK, useHttpAgent, useWarehouse } from '../agents/servers.ts';
import { sectionOf, useProvider, verdict } from '../providers/simulated-provider.ts';
import { refusal, refusalOf } from '../support/api.ts';
import { useAssay } from '../support/assay.ts';
import {
  addEvaluation,
  addProvider,
  allResults,
  readRun,
  runToEnd,
  settledRun,
} from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';

const assay = useAssay();
const provider = useProvider();
const warehouse = useWarehouse();
const service = useHttpAgent();
const { api } = assay;
let p;
beforeAll(async () => {
  p = await addProvider(api, provider);
});

const FIELDS = `status answer score error stopReason outputTokens costUsd scores { value reason } candidate { label model }
  transcript { role text toolCalls { name arguments result isError } }`;
const STUB = { name: 'weather', description: 'The weather.', parameters: '{"type":"object"}', reply: 'Rain' };

const addAgent = async (input, as = api) => (await as.mutate('createAgent', { name: 'Agent', ...input })).id;
const change = (id, input, as = api) =>
  as.ask('mutation ($id: ID!, $input: UpdateAgentInput!) { updateAgent(id: $id, input: $input) { id } }', {
    id,
    input,
  });
const keyed = (value) => [{ name: 'Authorization', value }];
const mcp = (allowedTools, rest = {}) => [
  { url: warehouse.url, headers: keyed(MCP_KEY), allowedTools, ...rest },
];
const endpoint = (rest = {}) => ({
  url: service.url,
  bodyTemplate: '{"q":"{prompt}"}',
  answerPointer: '/answer',
  ...rest,
});

const toolReplies = (call) =>
  call.body.messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
const calling = (...calls) => ({
  finishReason: 'tool_calls',
  message: {
    tool_calls: calls.map(([name, input], at) => ({
      id: `call_${at}`,
      type: 'function',
      function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
    })),
  },
});
/** A model that makes these calls, then answers with their results. */
const callsOnce =
  (...calls) =>
  (call) =>
    toolReplies(call).length > 0 ? toolReplies(call).join('|') : calling(...calls);

async function resultsOf(agent, evaluation = {}) {
  const agentIds = [await addAgent(agent)];
  const run = await runToEnd(
    api,
    await addEvaluation(api, { agentIds, models: [`${p}/m`], entries: 1, ...evaluation }),
  );
  return allResults(api, run.id, FIELDS);
}

it("compares two personas and an HTTP agent on a dataset that needs an MCP server's tool", async () => {
  provider.script = (call) => {
    if (call.isJudge) return verdict(sectionOf(call, 'transcript')?.includes('stock.level') ? 10 : 0);
    return call.system === 'Guess.' ? '9' : callsOnce(['stock_level', { item: call.prompt }])(call);
  };
  service.script = ({ body }) => ({ body: { answer: body.q === 'nuts' ? 0 : STOCK[body.q] } });
  const entries = Object.entries(STOCK).map(([item, level]) => ({
    prompt: item,
    expected: String(level),
    cells: [{ column: 'calls', value: JSON.stringify([{ name: 'stock.level', arguments: { item } }]) }],
  }));
  const mcpServers = mcp(['stock.level']);
  const evaluation = await addEvaluation(api, {
    entries,
    models: [`${p}/m`],
    agentIds: [
      await addAgent({ name: 'Careful', systemPrompt: 'Look it up.', mcpServers }),
      await addAgent({ name: 'Hasty', systemPrompt: 'Guess.', mcpServers }),
      await addAgent({ name: 'Service', endpoint: endpoint() }),
    ],
    scorers: [
      { kind: 'NUMBER' },
      { kind: 'TOOL_CALLS', referenceColumn: 'calls' },
      { kind: 'JUDGE', judge: { model: `${p}/judge`, criteria: 'Did it check?', seesTranscript: true } },
    ],
  });

  const run = await runToEnd(api, evaluation);

  expect(run.summaries).toMatchObject([
    { candidate: { label: `Careful on ${p}/m` }, meanScore: 1, counted: 3 },
    { candidate: { label: 'Service' }, meanScore: expect.closeTo(2 / 3), counted: 3 },
    { candidate: { label: `Hasty on ${p}/m` }, meanScore: expect.closeTo(1 / 3), counted: 3 },
  ]);
  const [careful, hasty, http] = await allResults(api, run.id, FIELDS);
  expect([careful, hasty, http].map(({ scores }) => scores.map(({ value }) => value))).toEqual([
    [1, 1, 1],
    [0, 0, 0],
    [1, null, 0],
  ]);
  expect(careful).toMatchObject({
    outputTokens: 10,
    transcript: [
      { role: 'SYSTEM', text: 'Look it up.' },
      { role: 'USER', text: 'bolts' },
      {
        role: 'ASSISTANT',
        toolCalls: [{ name: 'stock.level', arguments: '{"item":"bolts"}', result: '412' }],
      },
      { role: 'ASSISTANT', text: '412' },
    ],
  });
  expect(http.candidate.model).toBeNull();
  expect(provider.answerCalls[0].body.tools).toMatchObject([
    {
      function: { name: 'stock_level', description: 'Does stock.level.', parameters: { required: ['item'] } },
    },
  ]);
  await eventually(() => warehouse.sessions.size === 0);
});

describe('the tool loop', () => {
  it("gives a tool's errors back to the model, and calls nothing off the allow-list", async () => {
    provider.script = callsOnce(
      ['stock_level', { item: 'gold' }],
      ['stock_level', { item: 5 }],
      ['stock_level', '{"item":'],
      ['empty_shelves', { item: 'all' }],
      ['weather', ''],
    );
    const [result] = await resultsOf({ mcpServers: mcp(['stock.level']), stubTools: [STUB] });
    expect(result.status).toBe('SCORED');
    expect(result.answer).toMatch(
      /No item is called gold.*\|.*nvalid.*\|.*not a JSON object.*\|.*no tool "empty_shelves".*\|Rain$/s,
    );
    expect(result.transcript[1].toolCalls.map(({ isError }) => isError)).toEqual([
      true,
      true,
      true,
      true,
      false,
    ]);
    expect(warehouse.calls).toEqual(['stock.level']);
  });

  it('gives each answer a session of its own', async () => {
    provider.script = callsOnce(['count', { item: '' }], ['count', { item: '' }]);
    const results = await resultsOf({ mcpServers: mcp(['count']) }, { entries: 3 });
    expect(results.map(({ answer }) => answer)).toEqual(['1|2', '1|2', '1|2']);
  });

  it("waits out a server's rate limit, and charges for every step", async () => {
    warehouse.throttles = 1;
    provider.script = callsOnce(['count', { item: '' }]);
    const name = `${p}/priced`;
    await api.mutate('configureModel', { name, inputUsdPerMillion: 0, outputUsdPerMillion: 1000 }, 'name');
    const results = await resultsOf({ mcpServers: mcp(['count']) }, { models: [name] });
    expect(results).toMatchObject([{ answer: '1', costUsd: expect.closeTo(0.01, 6) }]);
  });

  it('scores a model that meets the cap on steps as it stands, and marks it', async () => {
    provider.script = () => calling(['weather', {}]);
    const [result] = await resultsOf({ stubTools: [STUB], maxSteps: 3 });
    expect(result).toMatchObject({ status: 'SCORED', score: 0, stopReason: 'TRUNCATED', outputTokens: 15 });
    expect(result.transcript.slice(1).map(({ toolCalls }) => toolCalls[0].result)).toEqual([
      'Rain',
      'Rain',
      null,
    ]);
    expect(provider.calls).toHaveLength(3);
  });

  it('cuts short a model that is still working when `maxSeconds` runs out, and does not ask again', async () => {
    provider.script = () => new Promise(() => {});
    expect(await resultsOf({ stubTools: [STUB], maxSeconds: 3 })).toMatchObject([
      { status: 'ERROR', score: null, error: expect.stringMatching(/`maxSeconds` of 3/) },
    ]);
    expect(provider.calls).toHaveLength(1);
  });

  it.each([
    ['hang', { maxSeconds: 3 }, /"hang" had not replied.*maxSeconds/],
    ['crash', {}, /connection failed/],
  ])(
    'makes an ERROR of a tool that does %s, calls it once, and keeps the transcript',
    async (tool, caps, message) => {
      provider.script = callsOnce([tool, { item: '' }]);
      const [result] = await resultsOf({ mcpServers: mcp([tool]), ...caps });
      expect(result).toMatchObject({
        status: 'ERROR',
        score: null,
        error: expect.stringMatching(message),
        outputTokens: 5,
      });
      expect(result.transcript.at(-1).toolCalls).toMatchObject([{ name: tool, result: null }]);
      expect(warehouse.calls).toEqual([tool]);
    },
  );

  it.each([
    [
      'is unreachable',
      async () => mcp(['count'], { url: `http://127.0.0.1:${await freePort()}/mcp` }),
      /ECONNREFUSED/,
    ],
    [
      'refuses the key',
      () => mcp(['count'], { headers: keyed('Bearer canary-wrong') }),
      /401.*Unknown key \[secret\]/,
    ],
    ['lacks a tool', () => mcp(['cuont']), /no tool "cuont".*"count"/],
  ])('makes an ERROR, and pays for nothing, where the server %s', async (_, servers, message) => {
    const [result] = await resultsOf({ mcpServers: await servers() });
    expect(result).toMatchObject({ status: 'ERROR', score: null, error: expect.stringMatching(message) });
    expect(provider.calls).toEqual([]);
  });
});

describe('a conversation', () => {
  const turns = [
    { role: 'SYSTEM', content: 'Speak {French}.' },
    { role: 'USER', content: 'I am Ada.' },
    { role: 'ASSISTANT', content: 'Bonjour.' },
  ];
  const entries = [{ prompt: 'Who am I?', expected: 'Ada', turns }];
  const messages = [
    { role: 'system', content: 'Be kind.\n\nSpeak {French}.' },
    { role: 'user', content: 'I am Ada.' },
    { role: 'assistant', content: 'Bonjour.' },
    { role: 'user', content: 'Who am I?' },
  ];

  it('reaches the model turn by turn, and the judge', async () => {
    const scorers = [{ kind: 'JUDGE', judge: { model: `${p}/judge` } }];
    const [result] = await resultsOf({ systemPrompt: 'Be kind.' }, { entries, scorers });
    expect(provider.answerCalls[0].body.messages).toEqual(messages);
    expect(provider.answerCalls[0].body).not.toHaveProperty('tools');
    expect(sectionOf(provider.judgeCalls[0], 'conversation')).toContain('I am Ada.');
    expect(result.transcript.map(({ role }) => role)).toEqual([
      'SYSTEM',
      'USER',
      'ASSISTANT',
      'USER',
      'ASSISTANT',
    ]);
  });

  it('reaches an HTTP agent whose body has a place for it', async () => {
    await resultsOf(
      { systemPrompt: 'Be kind.', endpoint: endpoint({ bodyTemplate: '{"m":"{messages}"}' }) },
      { entries },
    );
    expect(await resultsOf({ endpoint: endpoint() }, { entries })).toMatchObject([{ status: 'UNSUPPORTED' }]);
    expect(service.calls.map(({ body }) => body)).toEqual([{ m: messages }]);
  });
});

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

describe('saving an agent', () => {
  it.each([
    [() => ({ endpoint: endpoint({ url: 'file:///answers' }) }), /http or https/],
    [() => ({ endpoint: endpoint({ url: service.url.replace('//', '//me:pw@') }) }), /password/],
    [() => ({ endpoint: endpoint({ bodyTemplate: '{"q": {prompt}}' }) }), /placeholders inside strings/],
    [() => ({ endpoint: endpoint({ answerPointer: 'a.b' }) }), /JSON Pointer/],
    [() => ({ endpoint: endpoint({ headers: keyed('a\r\nb: c') }) }), /one line/],
    [() => ({ endpoint: endpoint(), stubTools: [STUB] }), /no model and no tools/],
    [() => ({ endpoint: endpoint(), systemPrompt: 'Hi' }), /would not be sent/],
    [() => ({ stubTools: [STUB], mcpServers: mcp(['weather']) }), /Two tools/],
    [() => ({ stubTools: [{ ...STUB, parameters: '{"type":"string"}' }] }), /must be "object"/],
    [() => ({ mcpServers: mcp([]) }), /must name a tool/],
  ])('refuses what could not work (%#)', async (input, message) => {
    expect(await refusalOf(addAgent(input()))).toEqual(refusal('BAD_USER_INPUT', message));
  });

  it('lets an operator write personas, and only an admin set tools and URLs', async () => {
    const operator = api.as(
      (await api.ask('mutation { createApiKey(name: "Op", role: OPERATOR) { key } }')).key,
    );
    const id = await addAgent({ mcpServers: mcp(['count']) });
    await addAgent({ systemPrompt: 'Hi', stubTools: [], endpoint: null }, operator);
    await change(id, { systemPrompt: 'Hi' }, operator);
    for (const attempt of [
      () => addAgent({ endpoint: endpoint() }, operator),
      () => addAgent({ stubTools: [STUB] }, operator),
      () => change(id, { mcpServers: [] }, operator),
      () => operator.ask(`mutation { deleteAgent(id: "${id}") }`),
    ]) {
      expect(await refusalOf(attempt())).toEqual(refusal('FORBIDDEN', /ADMIN/));
    }
    expect(await api.ask(`{ agent(id: "${id}") { mcpServers { headerNames } } }`)).toEqual({
      mcpServers: [{ headerNames: ['authorization'] }],
    });
  });

  it('keeps the built-in agent, and sends no tools for it', async () => {
    const { id } = await eventually(async () =>
      (await api.ask('{ agents(includeHidden: true) { id builtIn } }')).find(({ builtIn }) => builtIn),
    );
    for (const input of [{ stubTools: [STUB] }, { mcpServers: mcp(['count']) }, { endpoint: endpoint() }]) {
      expect(await refusalOf(change(id, input))).toEqual(refusal('CONFLICT', /built in/));
    }
    expect(await refusalOf(api.ask(`mutation { deleteAgent(id: "${id}") }`))).toEqual(
      refusal('CONFLICT', /built in/),
    );
    await change(id, { defaultModel: `${p}/reader` });
    await runToEnd(api, await addEvaluation(api, { agentIds: [id], entries: 1 }));
    expect(provider.calls).toMatchObject([{ model: 'reader' }]);
    expect(provider.calls[0].body).not.toHaveProperty('tools');
  });

  it('leaves earlier runs their persona, so that a new one is gated against the old', async () => {
    provider.script = (call) => (call.system === 'Old' ? call.prompt.replace('q', 'a') : 'No idea');
    const id = await addAgent({ systemPrompt: 'Old', defaultModel: `${p}/m` });
    const evaluation = await addEvaluation(api, { agentIds: [id], entries: 30 });
    const before = await runToEnd(api, evaluation);
    await change(id, { systemPrompt: 'New' });
    const after = await runToEnd(api, evaluation);

    expect(await readRun(api, before.id, 'agents { systemPrompt }')).toEqual({
      agents: [{ systemPrompt: 'Old' }],
    });
    expect(
      await api.ask(`{ compareRuns(baselineId: "${before.id}", runId: "${after.id}") { verdict } }`),
    ).toEqual({
      verdict: 'FAIL',
    });
  });
});
