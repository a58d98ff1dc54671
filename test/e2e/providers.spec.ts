import { refusal, refusalOf } from '../support/api.ts';
import { useAssay } from '../support/assay.ts';
import { addEvaluation } from '../support/scenario.ts';

const { api } = useAssay({ runners: 0 });
const local = { name: 'local', kind: 'OPENAI_COMPATIBLE', baseUrl: 'http://127.0.0.1:9/v1', apiKey: 'dummy' };
let id;
beforeAll(async () => ({ id } = await api.mutate('createProvider', local)));

it('refuses a repeated name, a missing address and a secret in an address', async () => {
  const create = (input) => refusalOf(api.mutate('createProvider', { ...local, ...input }));
  expect(await create({})).toEqual(refusal('CONFLICT', /exists already/));
  expect(await create({ name: 'b', baseUrl: null })).toEqual(refusal('BAD_USER_INPUT', /needs a `baseUrl`/));
  expect(await create({ name: 'c', baseUrl: 'http://me:pw@127.0.0.1:9' })).toEqual(
    refusal('BAD_USER_INPUT', /password/),
  );
});

it('never sends a stored key to a changed address', async () => {
  const move = (more) =>
    api.ask(
      `mutation { updateProvider(id: "${id}", input: { baseUrl: "http://127.0.0.1:8/v1" ${more} }) { hasApiKey } }`,
    );
  expect(await refusalOf(move(''))).toEqual(refusal('BAD_USER_INPUT', /Give `apiKey` again/));
  expect(await move('apiKey: null')).toEqual({ hasApiKey: false });
});

it("uses the platform's models for an agent and a judge that name none", async () => {
  await api.ask(
    'mutation { setPlatformModels(input: { defaultModel: "local/d", judgeModel: "local/j" }) { judgeModel } }',
  );
  const agent = await api.mutate('createAgent', { name: 'Plain' });
  const evaluationId = await addEvaluation(api, { agentIds: [agent.id], scorers: null });
  expect(await api.mutate('startRun', { evaluationId }, 'status candidates { label }')).toEqual({
    status: 'QUEUED',
    candidates: [{ label: 'Plain on local/d' }],
  });
});
