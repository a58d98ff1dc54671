import { MCP_KEY, useHttpAgent, useWarehouse } from '../../agents/servers.ts';
import { useProvider } from '../../providers/simulated-provider.ts';
import { useAssay } from '../../support/assay.ts';
import { addEvaluation, addProvider, allResults, runToEnd } from '../../support/scenario.ts';

export const assay = useAssay();
export const provider = useProvider();
export const warehouse = useWarehouse();
export const service = useHttpAgent();
export const { api } = assay;
export let p;
beforeAll(async () => {
  p = await addProvider(api, provider);
});

export const FIELDS = `status answer score error stopReason outputTokens costUsd scores { value reason } candidate { label model }
  transcript { role text toolCalls { name arguments result isError } }`;
export const STUB = {
  name: 'weather',
  description: 'The weather.',
  parameters: '{"type":"object"}',
  reply: 'Rain',
};

export const addAgent = async (input, as = api) =>
  (await as.mutate('createAgent', { name: 'Agent', ...input })).id;
export const change = (id, input, as = api) =>
  as.ask('mutation ($id: ID!, $input: UpdateAgentInput!) { updateAgent(id: $id, input: $input) { id } }', {
    id,
    input,
  });
export const keyed = (value) => [{ name: 'Authorization', value }];
export const mcp = (allowedTools, rest = {}) => [
  { url: warehouse.url, headers: keyed(MCP_KEY), allowedTools, ...rest },
];
export const endpoint = (rest = {}) => ({
  url: service.url,
  bodyTemplate: '{"q":"{prompt}"}',
  answerPointer: '/answer',
  ...rest,
});

export const toolReplies = (call) =>
  call.body.messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
export const calling = (...calls) => ({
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
export const callsOnce =
  (...calls) =>
  (call) =>
    toolReplies(call).length > 0 ? toolReplies(call).join('|') : calling(...calls);

export async function resultsOf(agent, evaluation = {}) {
  const agentIds = [await addAgent(agent)];
  const run = await runToEnd(
    api,
    await addEvaluation(api, { agentIds, models: [`${p}/m`], entries: 1, ...evaluation }),
  );
  return allResults(api, run.id, FIELDS);
}
