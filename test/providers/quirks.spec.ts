import { userText } from '#core/models/messages';
import { awsSettings } from '#providers/bedrock/aws-settings';
import { ADD, askerOf, image, pdf, VERDICT, withFiles } from './calls.ts';
import { anthropic } from './wires/anthropic.ts';
import { bedrock } from './wires/bedrock.ts';
import { gemini } from './wires/gemini.ts';
import { azure, compatible, openRouter, responses } from './wires/openai.ts';
import { useWire } from './wires/wire.ts';

const completion = (message, more = {}) => ({
  status: 200,
  body: { choices: [{ message, finish_reason: 'stop' }], ...more },
});
const unsupported = (message) => ({ kind: 'unsupported', message: expect.stringMatching(message) });

describe('a compatible server', () => {
  const server = useWire(compatible);
  const ask = askerOf(server);
  const words = (count) => ({ messages: [userText('Sentence. '.repeat(count / 2))] });
  const reads = (tokens, more = {}) => {
    const usage = { prompt_tokens: tokens, completion_tokens: 1 };
    server.script = () => completion({ content: 'Yes' }, { usage, ...more });
  };

  it.each([
    ['<think>Maybe 9.</think>\n\n2', 'stop', '2'],
    ['Maybe 9.\n</think>\n\n2', 'stop', '2'],
    ['<think>Maybe 9', 'length', ''],
    ['Write <think> and then </think>.', 'stop', 'Write <think> and then </think>.'],
  ])('has the reasoning taken out of %j', async (text, stop, answer) => {
    server.script = () => ({ text, stop });
    expect((await ask()).text).toBe(answer);
  });

  it('may give content in pieces, a tool call with no id, and no usage', async () => {
    const content = [{ type: 'thinking' }, { type: 'text', text: 'Hi' }];
    server.script = () =>
      completion({ content, tool_calls: [{ function: { name: 'add', arguments: { a: 1 } } }] });
    expect(await ask()).toMatchObject({
      text: 'Hi',
      toolCalls: [{ id: expect.stringMatching(/^call_/), arguments: '{"a":1}' }],
      usage: null,
    });
  });

  const ollama = { system_fingerprint: 'fp_ollama' };
  const says = (text) => ({ messages: [userText(text)] });
  const conversation = {
    messages: [...words(5000).messages, { role: 'assistant', text: 'So' }, userText('?')],
  };

  it.each([
    [4096, words(4400), {}],
    [2050, words(3000), {}],
    [4096, says('x'.repeat(40_000)), {}],
    [3000, words(9000), ollama],
    [40, conversation, ollama],
  ])('that read only %d tokens gives no answer to score (%#)', async (read, request, more) => {
    reads(read, more);
    await expect(ask(request)).rejects.toMatchObject({
      ...unsupported(/cut the input short/),
      details: { usage: { inputTokens: read } },
    });
  });

  it('is seen to cut as Ollama, whatever kind it was added as', async () => {
    reads(4096, ollama);
    await expect(ask(words(9000), { provider: { kind: 'OPENAI' } })).rejects.toMatchObject(
      unsupported(/cut/),
    );
  });

  it.each([0, 10, 512, 1000, 1024, 1536, 2000, 5000, 10_000])(
    'that always counts %d tokens is not accused of cutting',
    async (read) => {
      reads(read);
      expect((await ask(words(50_000))).text).toBe('Yes');
    },
  );

  const cached = {
    prompt_tokens: 2048,
    completion_tokens: 1,
    prompt_tokens_details: { cached_tokens: 8000 },
  };

  it.each([
    ['fills its window', 4096, words(4000), {}],
    ['estimates from the length', 4096, says('1,'.repeat(8192)), {}],
    ['estimates from the length as Ollama', 3000, says('1,'.repeat(6000)), ollama],
    ['counts what it had cached apart', 2048, words(9000), { usage: cached }],
    ['leaves out what it had cached', 12, words(9000), ollama],
  ])('that %s is not accused of cutting', async (_how, read, request, more) => {
    reads(read, more);
    expect((await ask(request)).text).toBe('Yes');
  });

  it('is not sent what cannot fit its configured window', async () => {
    await expect(ask(words(3000), { contextWindow: 2048 })).rejects.toMatchObject(
      unsupported(/2,048 tokens/),
    );
    expect(server.requests).toEqual([]);
  });

  it.each([
    [20, 510],
    [500, 510],
  ])(
    'has reasoning counted once where it reports %d output tokens of %d in all',
    async (completion_tokens, total_tokens) => {
      const usage = {
        prompt_tokens: 10,
        completion_tokens,
        total_tokens,
        completion_tokens_details: { reasoning_tokens: 480 },
      };
      server.script = () => completion({ content: 'Hi' }, { usage });
      expect((await ask()).usage?.outputTokens).toBe(500);
    },
  );

  it("is not stopped by an error that quotes a prompt's words", async () => {
    server.script = () => ({
      status: 400,
      body: { message: 'Bad input: With what effort does the temperature rise?' },
    });
    await expect(ask()).rejects.toMatchObject({ kind: 'item' });
  });

  it('keeps a placeholder key in an answer', async () => {
    const { key } = server;
    Object.assign(server, { key: 'ollama', script: () => ({ text: 'Run ollama.' }) });
    expect((await ask().finally(() => (server.key = key))).text).toBe('Run ollama.');
  });
});

describe('OpenRouter', () => {
  const server = useWire(openRouter);
  const ask = askerOf(server);

  it('is told not to cut inputs, buy OCR or drop the schema', async () => {
    await ask({ ...withFiles(pdf()), replySchema: VERDICT });
    expect(server.calls[0].body).toMatchObject({
      plugins: [
        { id: 'context-compression', enabled: false },
        { id: 'file-parser', pdf: { engine: 'native' } },
      ],
      provider: { require_parameters: true },
    });
  });

  it.each([
    [true, 0.75],
    [false, 0.25],
  ])("reports its cost, and the maker's where the key is the user's (%s)", async (is_byok, cost) => {
    const costs = { cost: 0.25, is_byok, cost_details: { upstream_inference_cost: 0.5 } };
    server.script = () =>
      completion({ content: '' }, { usage: { prompt_tokens: 1, completion_tokens: 1, ...costs } });
    expect((await ask()).usage?.reportedCostUsd).toBe(cost);
  });
});

describe('the Responses API', () => {
  const server = useWire({ ...responses, keyOf: undefined });
  const ask = askerOf(server);

  it.each([
    ['gpt-5.1-codex-max', {}, {}],
    ['o3-deep-research', {}, {}],
    ['gpt-5.6-sol', { tools: [ADD] }, {}],
    ['any', {}, { api: 'RESPONSES' }],
    ['deployment', withFiles(pdf()), { provider: { kind: 'AZURE_OPENAI' } }],
  ])('is used for %s', async (model, request, settings) => {
    await ask(request, { model, ...settings });
    expect(server.requests).toMatchObject([{ url: '/v1/responses' }]);
  });

  it('is used for a model that says it needs it', async () => {
    const answer = server.answer.bind(server);
    const refusal = {
      status: 404,
      body: { error: { message: 'This model is only supported in v1/responses.' } },
    };
    server.answer = (request) =>
      request.url.endsWith('/responses') ? answer(request) : Promise.resolve(refusal);
    expect((await ask({}, { model: 'novel' })).text).toBe('Hello');
  });
});

describe('Azure', () => {
  const server = useWire(azure);

  it.each(['/', '/openai', '/openai/v1/', '/openai/deployments/d/chat/completions?api-version=2024-10-21'])(
    'takes an address that ends in %s',
    async (path) => {
      expect((await askerOf(server)({}, { provider: { baseUrl: server.origin + path } })).text).toBe('Hello');
    },
  );
});

describe('Anthropic', () => {
  const server = useWire(anthropic);
  const ask = askerOf(server);
  const budget = (budget_tokens) => ({ type: 'enabled', budget_tokens });

  it.each([
    ['claude-opus-5-5', { reasoningEffort: 'high' }, { type: 'adaptive' }],
    ['claude-opus-4-7', { reasoningEffort: 'high' }, { type: 'adaptive' }],
    ['claude-haiku-4-5-20251001', { reasoningEffort: 'high' }, budget(16_384)],
    ['claude-sonnet-4-20250514', { reasoningEffort: 'high', maxOutputTokens: 4000 }, budget(2000)],
    ['claude-opus-4-6', { reasoningEffort: '30000' }, budget(30_000)],
    ['claude-opus-4-6', { reasoningEffort: 'none' }, { type: 'disabled' }],
  ])('has %s think at %j in the way that it takes', async (model, settings, thinking) => {
    await ask({}, { model, ...settings });
    expect(server.calls[0].body.thinking).toEqual(thinking);
  });

  it('is sent no PDF of more pages than it takes', async () => {
    await ask(withFiles({ ...pdf(), pages: 600 }));
    await expect(ask(withFiles({ ...pdf(), pages: 601 }))).rejects.toMatchObject(unsupported(/600 pages/));
    expect(server.requests).toHaveLength(1);
  });

  it('names the workspace, and takes an address that ends in /v1', async () => {
    await ask({}, { provider: { workspaceId: 'wrkspc_1', baseUrl: `${server.origin}/v1/` } });
    expect(server.calls[0].headers['anthropic-workspace-id']).toBe('wrkspc_1');
  });
});

describe('Gemini', () => {
  const server = useWire(gemini);
  const ask = askerOf(server);

  it('marks a blocked prompt as refused', async () => {
    server.script = () => ({ status: 200, body: { promptFeedback: { blockReason: 'SAFETY' } } });
    expect(await ask()).toMatchObject({ text: '', stopReason: 'REFUSED' });
  });

  it('says in the body how long to wait', async () => {
    server.script = () => ({
      status: 429,
      body: { error: { message: 'Slow', details: [{ retryDelay: '37s' }] } },
    });
    await expect(ask()).rejects.toMatchObject({ kind: 'rate-limit', details: { retryAfterMs: 37_000 } });
  });

  it('takes a budget in place of a level before version 3', async () => {
    await ask({}, { model: 'gemini-2.5-pro', reasoningEffort: 'low' });
    expect(server.calls[0].body.generationConfig.thinkingConfig).toEqual({ thinkingBudget: 2048 });
  });

  it('is sent no PDF over its size', async () => {
    const large = { ...pdf(), data: Buffer.alloc(51 * 2 ** 20) };
    await expect(ask(withFiles(large))).rejects.toMatchObject(unsupported(/PDF over 50 MB/));
  });

  it('stops a model whose id its SDK refuses', async () => {
    await expect(ask({}, { model: 'gemini-2..5-pro' })).rejects.toMatchObject({ kind: 'model' });
  });

  it('is sent no GIF', async () => {
    await expect(ask(withFiles(image(undefined, 'image/gif')))).rejects.toMatchObject(
      unsupported(/image\/gif/),
    );
  });
});

describe('Bedrock', () => {
  const server = useWire(bedrock);
  const ask = askerOf(server);

  it("shows Claude a PDF's pages, for a verdict too", async () => {
    await ask({ ...withFiles(pdf('雪.pdf')), replySchema: VERDICT });
    expect(server.calls[0].body.messages[0].content[0].document).toMatchObject({
      citations: { enabled: true },
    });
  });

  it("offers the machine's credentials to Bedrock's own hosts alone", () => {
    const at = (baseUrl) => awsSettings({ baseUrl, apiKey: null } as any);
    expect(at('https://bedrock-runtime.eu-west-3.amazonaws.com')).toMatchObject({
      region: 'eu-west-3',
      authSchemePreference: ['sigv4'],
    });
    expect(at('https://bedrock-runtime.eu-west-3.amazonaws.com.example').token).toEqual({ token: 'none' });
  });

  it("opens a conversation that begins with the assistant's greeting", async () => {
    await ask({ messages: [{ role: 'assistant', text: 'Welcome' }, userText('Hi')] });
    expect(server.calls[0].turns).toEqual(['(empty)', 'Welcome', 'Hi']);
  });

  it('is not sent back the blank text that it wrote before a tool call', async () => {
    server.script = () => ({ text: '\n', toolCalls: [{ name: 'add', input: {} }] });
    const first = await ask({ tools: [ADD] });
    const results = [{ callId: first.toolCalls[0].id, name: 'add', text: '0', isError: false }];
    const messages = [userText('Hi'), { role: 'assistant', ...first }, { role: 'tool', results }];
    await ask({ tools: [ADD], messages });
    expect(server.calls[1].results).toEqual([{ name: 'add', text: '0' }]);
  });

  it('joins turns of one role', async () => {
    await ask({ messages: [userText('Un'), userText('Deux')] });
    expect(server.calls[0].turns).toEqual(['UnDeux']);
  });

  it('is not sent files that it would refuse', async () => {
    const many = (count, file) => withFiles(...Array.from({ length: count }, () => file));
    await expect(ask(many(21, image()))).rejects.toMatchObject(unsupported(/more than 20 images/));
    await expect(ask(many(6, pdf()))).rejects.toMatchObject(unsupported(/more than 5 PDFs/));
    await expect(ask(many(1, image(Buffer.alloc(4e6))))).rejects.toMatchObject(unsupported(/3.75 MB/));
    expect(server.requests).toEqual([]);
  });

  it('signs with an access key, for its region, and shows no part of it', async () => {
    const failure = await ask(
      {},
      { provider: { apiKey: 'AKIADUMMY:dummy/secret', region: 'eu-west-3' } },
    ).catch(String);
    expect(server.requests[0].headers.authorization).toMatch(
      /^AWS4-HMAC-SHA256 Credential=AKIADUMMY\/\d+\/eu-west-3\//,
    );
    expect(failure).toContain('Credential=[key]');
  });
});
