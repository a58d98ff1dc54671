import { refusal, refusalOf } from '../support/api.ts';
import { useAssay } from '../support/assay.ts';
import { addDataset, addEvaluation, addProvider, importFile, startRun } from '../support/scenario.ts';

const { api } = useAssay({ runners: 0 });
const nowhere = { url: 'http://127.0.0.1:9/v1' };
let datasetIds;
beforeAll(async () => {
  await addProvider(api, nowhere, { name: 'local' });
  const csv = 'question,hint,expected\nWhy?,Think,Because';
  datasetIds = [(await importFile(api, 'quiz.csv', csv, { promptColumn: 'question' })).id];
});

const save = (input) => addEvaluation(api, { datasetIds, models: ['local/m'], ...input });
const count = async () => (await api.ask('{ evaluations { totalCount } }')).totalCount;

it.each([
  [{ promptTemplate: '{qeustion}' }, /Did you mean "question"/],
  [{ promptTemplate: '{{question}}' }, /write "\{question\}"/],
  [{ promptTemplate: '{question} {expected}' }, /no candidate may see/],
  [{ systemPrompt: 'Say {expected}' }, /system prompt names "expected"/],
  [
    { promptTemplate: '{hint}', scorers: [{ kind: 'EXACT', referenceColumn: 'hint' }] },
    /no candidate may see/,
  ],
  [{ models: ['nobody/m'] }, /provider "nobody".*"local"/],
  [{ models: ['m'] }, /PROVIDER\/MODEL/],
  [{ models: [] }, /no model to run/],
  [{ scorers: [{ kind: 'JUDGE' }] }, /judge "judge" has no model/],
  [
    { scorers: [{ kind: 'JUDGE', judge: { model: 'local/j', criteria: '5: perfect\n1: wrong' } }] },
    /Give the scale/,
  ],
  [{ trials: 0 }, /`trials` must be 1 or more/],
  [{ name: ' ' }, /`name` cannot be blank/],
])('refuses %j by its cause, and stores nothing', async (input, cause) => {
  const before = await count();
  expect(await refusalOf(save(input))).toEqual(refusal('BAD_USER_INPUT', cause));
  expect(await count()).toBe(before);
});

it('refuses too many trials, an unknown dataset, an agent with no model and a missing reference', async () => {
  expect(await refusalOf(save({ trials: 101 }))).toEqual(refusal('LIMIT_EXCEEDED', /100 trials/));
  expect(await refusalOf(save({ datasetIds: ['nope'] }))).toEqual(refusal('NOT_FOUND', /dataset "nope"/));
  const agent = await api.mutate('createAgent', { name: 'Idle' });
  expect(await refusalOf(save({ agentIds: [agent.id], models: [] }))).toEqual(
    refusal('BAD_USER_INPUT', /"Idle" has no model/),
  );
  expect(await refusalOf(save({ datasetIds: [await addDataset(api, [{ prompt: 'Hi' }])] }))).toEqual(
    refusal('BAD_USER_INPUT', /needs an expected answer.*"prompt"/),
  );
});

it('checks again at startRun, in case the dataset has changed', async () => {
  const { id } = await importFile(api, 'later.csv', 'prompt,hint,expected\nWhy?,Think,Because');
  const evaluation = await save({ datasetIds: [id], promptTemplate: '{prompt} {hint}' });
  await api.ask(`mutation { updateDataset(id: "${id}", input: { expectedColumn: "hint" }) { id } }`);
  expect(await refusalOf(startRun(api, evaluation))).toEqual(refusal('BAD_USER_INPUT', /names "hint"/));
});

it('previews an unsaved template', async () => {
  const query = 'query ($id: ID!, $template: String!) { previewPrompt(datasetId: $id, template: $template) }';
  expect(await api.ask(query, { id: datasetIds[0], template: '{"q": "{question}"}' })).toBe('{"q": "Why?"}');
});

it('changes only what an update gives', async () => {
  const id = await save({ trials: 3, systemPrompt: 'Be brief.' });
  const updated = await api.ask(`mutation {
    updateEvaluation(id: "${id}", input: { name: "Renamed", systemPrompt: null }) {
      name trials systemPrompt models includeDefaultModel scorers { name } datasets { id }
    }
  }`);
  expect(updated).toEqual({
    name: 'Renamed',
    trials: 3,
    systemPrompt: null,
    models: ['local/m'],
    includeDefaultModel: false,
    scorers: [{ name: 'exact' }],
    datasets: [{ id: datasetIds[0] }],
  });
});

it('keeps an agent that is in use from being deleted or shown the expected answer', async () => {
  const { id } = await api.mutate('createAgent', { name: 'Busy', defaultModel: 'local/m' });
  const evaluation = await save({ agentIds: [id] });
  const update = (persona) =>
    api.ask(
      `mutation { updateAgent(id: "${id}", input: { systemPrompt: "${persona}" }) { name systemPrompt } }`,
    );
  expect(await update('Use {hint}')).toEqual({ name: 'Busy', systemPrompt: 'Use {hint}' });
  expect(await refusalOf(update('Use {expected}'))).toEqual(
    refusal('BAD_USER_INPUT', /no candidate may see/),
  );
  expect(await refusalOf(api.ask(`mutation { deleteAgent(id: "${id}") }`))).toEqual(
    refusal('CONFLICT', /is used by/),
  );
  await api.ask(`mutation { deleteEvaluation(id: "${evaluation}") deleteAgent(id: "${id}") }`);
  expect(await api.ask(`{ agent(id: "${id}") { id } }`)).toBeNull();
});

it('pages lists, newest first', async () => {
  const ids = [await save({}), await save({}), await save({})];
  const page = (after) =>
    api.ask(
      'query ($after: String) { evaluations(first: 2, after: $after) { nodes { id } pageInfo { endCursor } } }',
      { after },
    );
  const first = await page(null);
  expect(first.nodes).toEqual([{ id: ids[2] }, { id: ids[1] }]);
  expect((await page(first.pageInfo.endCursor)).nodes[0]).toEqual({ id: ids[0] });
  expect(await refusalOf(page('x'))).toEqual(refusal('BAD_USER_INPUT', /not a cursor/));
  expect(await refusalOf(api.ask('{ agentsConnection(first: 501) { totalCount } }'))).toEqual(
    refusal('LIMIT_EXCEEDED', /500/),
  );
});
