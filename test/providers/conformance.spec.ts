import { userText } from '#core/models/messages';
import { connect } from '#providers/adapters';
import { freePort } from '#cli/local/ports';
import { ADD, askerOf, image, pdf, VERDICT, withFiles } from './calls.ts';
import { WIRES } from './wires/all.ts';
import { USAGE, useWire } from './wires/wire.ts';

// What SDKs pick up by themselves. None of it may reach a provider that has its own address.
const KEYS = `OPENAI_API_KEY OPENAI_ADMIN_KEY OPENAI_ORG_ID OPENAI_PROJECT_ID AZURE_OPENAI_API_KEY ANTHROPIC_API_KEY
  ANTHROPIC_AUTH_TOKEN GOOGLE_API_KEY AWS_BEARER_TOKEN_BEDROCK AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN`;
const ADDRESSES = 'OPENAI_BASE_URL ANTHROPIC_BASE_URL GOOGLE_GEMINI_BASE_URL AWS_ENDPOINT_URL';

beforeEach(() => {
  for (const name of KEYS.split(/\s+/)) process.env[name] = 'from-environment';
  for (const name of ADDRESSES.split(' ')) process.env[name] = 'http://127.0.0.1:9';
  process.env.OPENAI_CUSTOM_HEADERS = process.env.ANTHROPIC_CUSTOM_HEADERS = 'X-Secret: from-environment';
  process.env.GOOGLE_GENAI_USE_VERTEXAI = process.env.GOOGLE_GENAI_USE_ENTERPRISE = 'true';
});

describe.each(WIRES)('$name', (wire) => {
  const server = useWire(wire);
  const ask = askerOf(server);
  const failureOf = (reply) => {
    server.script = () => reply;
    return ask().then(
      () => null,
      (error) => error,
    );
  };

  it('gives the answer without the reasoning, and counts cached and reasoning tokens once', async () => {
    server.script = () => ({ text: 'Café 雪' });
    expect(await ask()).toEqual({ text: 'Café 雪', stopReason: 'COMPLETE', toolCalls: [], usage: USAGE });
  });

  it('sends the system prompt and every turn, blank ones too', async () => {
    const messages = [userText('Un'), { role: 'assistant', text: '' }, userText('Deux')];
    await ask({ system: 'Be brief.', messages });
    expect(server.calls).toMatchObject([
      { model: wire.model, system: 'Be brief.', turns: ['Un', expect.any(String), 'Deux'] },
    ]);
  });

  it('sends settings only when they are set', async () => {
    await ask({ tools: [] });
    await ask({}, { temperature: 0, maxOutputTokens: 2000, reasoningEffort: 'low' });
    expect(server.calls).toMatchObject([
      {
        system: undefined,
        temperature: undefined,
        cap: wire.defaultCap,
        effort: undefined,
        tools: undefined,
      },
      { temperature: 0, cap: 2000, effort: 'low' },
    ]);
  });

  it('sends attachments byte for byte, whatever they are called', async () => {
    const files: any[] = [
      image(),
      ...(wire.takesPdf ? [pdf('été_v1.2  x.pdf'), pdf('été_v1.2  x.pdf')] : []),
    ];
    await ask(withFiles(...files));
    expect(server.calls[0].turns).toEqual(['Read it.']);
    expect(server.calls[0].files).toEqual(
      files.map(({ mediaType = 'application/pdf', data }) => ({
        mediaType,
        base64: data.toString('base64'),
      })),
    );
  });

  it('asks for a verdict by structured output', async () => {
    await ask({ replySchema: VERDICT });
    expect(server.calls[0].schema).toEqual(VERDICT.schema);
  });

  it('goes without the schema for a model that refuses one, and remembers that', async () => {
    server.script = ({ schema }) => (schema ? wire.noSchema : { text: '{"score":7}' });
    const judge = () => ask({ replySchema: VERDICT }, { provider: { name: 'plain' } });
    expect([await judge(), await judge()]).toMatchObject([{ text: '{"score":7}' }, { text: '{"score":7}' }]);
    expect(server.calls.map(({ schema }) => Boolean(schema))).toEqual([true, false, false]);
  });

  it('carries a tool loop, and echoes what must be echoed', async () => {
    const toolCalls = [
      { name: 'add', input: { a: 1, b: 2 } },
      { name: 'other', input: {} },
    ];
    server.script = ({ results }) => (results.length > 0 ? { text: 'It is 3.' } : { toolCalls });
    const first = await ask({ tools: [ADD] });
    expect(first).toMatchObject({
      stopReason: 'COMPLETE',
      toolCalls: [
        { name: 'add', arguments: '{"a":1,"b":2}' },
        { name: 'other', arguments: '{}' },
      ],
    });
    const results = first.toolCalls.map(({ id, name }, at) => ({
      callId: id,
      name,
      text: at ? 'No such tool.' : '3',
      isError: at > 0,
    }));
    const messages = [userText('Hi'), { role: 'assistant', ...first }, { role: 'tool', results }];
    expect(await ask({ tools: [ADD], messages })).toMatchObject({ text: 'It is 3.', toolCalls: [] });
    expect(server.calls[1]).toMatchObject({
      tools: [['add', ADD.parameters]],
      results: [
        { name: 'add', text: '3' },
        { name: 'other', text: 'No such tool.' },
      ],
    });
  });

  it('marks a cut-off or refused answer, runs none of its tool calls, and asks only once', async () => {
    for (const stopReason of ['TRUNCATED', 'REFUSED']) {
      for (const stop of wire.stops[stopReason]) {
        server.calls = [];
        server.script = () => ({ text: 'Half', stop, toolCalls: [{ name: 'add', input: {} }] });
        expect(await ask()).toEqual({ text: 'Half', stopReason, toolCalls: [], usage: USAGE });
        expect(server.calls).toHaveLength(1);
      }
    }
  });

  it.each(wire.stops.FAILED)('takes no answer that ended in %s, and counts its tokens', async (stop) => {
    expect(await failureOf({ text: 'Half', stop })).toMatchObject({ details: { usage: USAGE } });
  });

  const common = [
    ['transient', 500, 'Oops'],
    ['transient', 408, ''],
    ['transient', 400, 'Try again', { 'x-should-retry': 'true' }],
    ['item', 500, 'Do not', { 'x-should-retry': 'false' }],
    ['item', 400, { error: { message: 'Bad request' } }],
    ['model', 403, 'Forbidden'],
    ['model', 307, '', { location: '/elsewhere' }],
    ...['{"a": [', '{}', 'null', '', '<html>Sign in</html>'].map((body) => ['transient', 200, body]),
  ];

  it.each(
    [...common, ...wire.errors].map(([kind, status, body, headers]) => ({ kind, status, body, headers })),
  )('takes $status $body as $kind, in one attempt', async ({ kind, ...reply }) => {
    expect(await failureOf(reply)).toMatchObject({ kind });
    expect(server.requests).toHaveLength(1);
  });

  it('passes on how long to wait, and what the provider said', async () => {
    expect(
      await failureOf({ status: 429, headers: { 'retry-after': '2' }, body: 'Timeout: slow down' }),
    ).toMatchObject({
      kind: 'rate-limit',
      message: 'HTTP 429 Timeout: slow down',
      details: { retryAfterMs: 2000 },
    });
  });

  it('takes a dead server as a passing failure', async () => {
    const baseUrl = `http://127.0.0.1:${await freePort()}`;
    await expect(ask({}, { provider: { baseUrl } })).rejects.toMatchObject({
      kind: 'transient',
      message: expect.stringContaining('ECONNREFUSED'),
      details: { mayBeBilled: false },
    });
  });

  it('says that a reply which it cannot read may have been billed', async () => {
    expect(await failureOf({ status: 200, body: '{"a": [' })).toMatchObject({
      details: { mayBeBilled: true },
    });
  });

  it('gives up on a body that never comes when it is told to', async () => {
    const deadline = new AbortController();
    server.script = () => {
      setTimeout(() => deadline.abort(), 20);
      return { status: 200 };
    };
    await expect(ask({}, { signal: deadline.signal })).rejects.toHaveProperty('kind');
  });

  it('keeps the key out of errors and answers', async () => {
    await expect(ask({}, { provider: { apiKey: 'wrong-key-42' } })).rejects.toMatchObject({
      kind: 'model',
      message: 'HTTP 401 Incorrect API key: [key]',
    });
    server.script = () => ({
      text: `I saw ${server.key}.`,
      toolCalls: [{ name: 'add', input: { a: server.key } }],
    });
    expect(await ask()).toMatchObject({ text: 'I saw [key].', toolCalls: [{ arguments: '{"a":"[key]"}' }] });
  });

  it('sends nothing from the environment, with a key or without', async () => {
    await ask();
    await expect(ask({}, { provider: { apiKey: null } })).rejects.toMatchObject({ kind: 'model' });
    expect(server.requests).toHaveLength(2);
    expect(JSON.stringify(server.requests)).not.toContain('from-environment');
  });

  it('lists its models, given a working key', async () => {
    const list = async (apiKey) =>
      (await connect({ ...server.provider, apiKey } as any)).listModels(new AbortController().signal);
    expect(await list(server.key)).toEqual(['one', 'two']);
    await expect(list('wrong')).rejects.toMatchObject({ kind: 'model' });
    expect(server.calls).toEqual([]);
  });
});
