import { randomUUID } from 'node:crypto';
import { getNamedType, isLeafType, printSchema } from 'graphql';
import { undescribed } from '../api/schema-rules.ts';
import { servedSchema, wholeField } from '../api/schema-walk.ts';
import { logOf } from '../api/transports.ts';
import { knowItAll, useProvider } from '../providers/simulated-provider.ts';
import { useAssay } from '../support/assay.ts';
import {
  addDataset,
  addEvaluation,
  addProvider,
  numberedEntries,
  readRun,
  runToEnd,
} from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';

const assay = useAssay({ env: { NODE_OPTIONS: '--import ./test/api/count-queries.js' } });
const { api } = assay;
const provider = useProvider();

async function statementsFor(query) {
  const id = randomUUID();
  const headers = { ...api.headers, 'content-type': 'application/json', 'x-request-id': id };
  const response = await fetch(`${api.url}/graphql`, {
    method: 'POST',
    headers,
    body: JSON.stringify({ query }),
  });
  const { errors } = JSON.parse(await response.text());
  // A field may refuse the made-up arguments that it is given, but the query as a whole must run.
  expect(
    errors?.filter(({ path, extensions }) => !path || extensions.code === 'INTERNAL_SERVER_ERROR') ?? [],
  ).toEqual([]);
  await eventually(() => assay.log.includes(id));
  return (await eventually(() => logOf(assay).findLast(({ requestId }) => requestId === id))).statements ?? 0;
}

/** One more of everything that can be listed, and a run on `entries` entries that each have a file. */
async function addOneOfEach(entries) {
  const withFile = async (entry) => ({
    ...entry,
    attachmentIds: [await api.upload('note.txt', randomUUID())],
  });
  const datasetIds = [await addDataset(api, await Promise.all(numberedEntries(entries).map(withFile)))];
  const name = await addProvider(api, provider);
  const agentIds = [(await api.mutate('createAgent', { name })).id];
  const evaluation = await addEvaluation(api, { datasetIds, agentIds, models: [`${name}/a`, `${name}/b`] });
  return { runId: (await runToEnd(api, evaluation)).id, datasetId: datasetIds[0] };
}

const LISTS: Record<string, [type: string, query: (fields: string, ids: any) => string]> = {
  providers: ['Provider', (fields) => `{ providers { ${fields} } }`],
  agents: ['Agent', (fields) => `{ agents { ${fields} } }`],
  datasets: ['Dataset', (fields) => `{ datasets(first: 10) { nodes { ${fields} } } }`],
  evaluations: ['Evaluation', (fields) => `{ evaluations(first: 10) { nodes { ${fields} } } }`],
  runs: ['Run', (fields) => `{ runs(first: 10) { nodes { ${fields} } } }`],
  runEvents: ['RunCompletedEvent', (fields) => `{ runEvents(first: 10) { ${fields} } }`],
  entries: [
    'Entry',
    (fields, ids) => `{ dataset(id: "${ids.datasetId}") { entries { nodes { ${fields} } } } }`,
  ],
  results: ['Result', (fields, ids) => `{ run(id: "${ids.runId}") { results { nodes { ${fields} } } } }`],
};

/** It plans each evaluation by itself, and costs a query as much as an operation for that. */
const UNBATCHED = ['Evaluation.prompts'];

/** For each list, its items' plain fields together, and each of their links with all that is under it. */
async function countAll(schema, ids) {
  const counts: Record<string, number> = {};
  for (const [list, [type, query]] of Object.entries(LISTS)) {
    const fields: any[] = Object.values(schema.getType(type).getFields());
    const plain = fields.filter((field) => isLeafType(getNamedType(field.type)));
    counts[list] = await statementsFor(query(plain.map((field) => wholeField(field, 0)).join(' '), ids));
    for (const link of fields) {
      if (plain.includes(link) || UNBATCHED.includes(`${type}.${link.name}`)) continue;
      const depth = getNamedType<any>(link.type)?.name.endsWith('Connection') ? 2 : 1;
      counts[`${list}.${link.name}`] = await statementsFor(
        query(wholeField(link, depth, [type]) || 'id', ids),
      );
    }
  }
  return counts;
}

it('makes no more SQL statements for a long list than for a short one, whatever is asked of its items', async () => {
  const schema = await servedSchema(api);
  const few = await countAll(schema, await addOneOfEach(2));
  await Promise.all([2, 2, 2].map(addOneOfEach));
  const many = await countAll(schema, await addOneOfEach(12));

  expect(few.results).toBeGreaterThan(0);
  // Each list has grown by four or more.
  const grown = Object.keys(few).filter((name) => Number(many[name]) >= Number(few[name]) + 4);
  expect(grown.map((name) => `${name}: ${few[name]} then ${many[name]}`)).toEqual([]);
});

it('searches, segments and lays out a list of runs in as few statements as one, and as it does each alone', async () => {
  const name = await addProvider(api, provider);
  provider.script = (call) => (call.model === 'a' || call.prompt === 'q2' ? knowItAll(call) : 'no');
  for (const entries of [2, 3, 4, 5, 6])
    await runToEnd(api, await addEvaluation(api, { entries, models: [`${name}/a`, `${name}/b`] }));
  const fields = `id summaries { meanScore } comparisons { wins } recommendation { summary }
    results(search: "Q3") { totalCount nodes { answer entry { id } } }
    matrix(first: 2, disagreement: CANDIDATES) { totalCount nodes { entry { id } cells { meanScore } } }
    segments(column: "expected") { value summaries { meanScore } } byPrompt: segments(column: "prompt") { value }`;
  const list = (first) => `{ runs(first: ${first}) { nodes { ${fields} } } }`;

  const { nodes } = await api.ask(list(5));
  expect(nodes[0]).toMatchObject({ results: { totalCount: 2 }, matrix: { totalCount: 5 } });
  for (const node of nodes) expect(node).toEqual(await readRun(api, node.id, fields));
  expect(await statementsFor(list(5))).toBeLessThan((await statementsFor(list(1))) + 4);
});

it('describes everything in the schema that it serves', async () => {
  expect(undescribed(printSchema(await servedSchema(api)))).toEqual([]);
});
