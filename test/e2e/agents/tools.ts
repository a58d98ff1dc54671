import { freePort } from '#cli/local/ports';
import { STOCK } from '../../agents/servers.ts';
import { sectionOf, verdict } from '../../providers/simulated-provider.ts';
import { addEvaluation, allResults, runToEnd } from '../../support/scenario.ts';
import { eventually } from '../../support/wait.ts';
import {
  addAgent,
  api,
  calling,
  callsOnce,
  endpoint,
  FIELDS,
  keyed,
  mcp,
  p,
  provider,
  resultsOf,
  service,
  STUB,
  warehouse,
} from './setup.ts';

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
