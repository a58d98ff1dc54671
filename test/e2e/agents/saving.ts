import { refusal, refusalOf } from '../../support/api.ts';
import { addEvaluation, readRun, runToEnd } from '../../support/scenario.ts';
import { eventually } from '../../support/wait.ts';
import { addAgent, api, change, endpoint, keyed, mcp, p, provider, service, STUB } from './setup.ts';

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
