// The steps that most tests share, all through the public API.
import { randomBytes } from 'node:crypto';
import { eventually } from './wait.ts';

/** Registers a simulated provider under a new name, and gives that name. */
export async function addProvider(api, simulated, input = {}) {
  const name = `p${randomBytes(4).toString('hex')}`;
  const defaults = { name, kind: 'OPENAI_COMPATIBLE', baseUrl: simulated.url, maxConcurrency: 16 };
  return (await api.mutate('createProvider', { ...defaults, ...input }, 'name')).name;
}

/** Entries whose prompts are `q1`, `q2`, … and whose expected answers are `a1`, `a2`, … */
export const numberedEntries = (count) =>
  Array.from({ length: count }, (_, index) => ({ prompt: `q${index + 1}`, expected: `a${index + 1}` }));

export async function addDataset(api, entries) {
  const input = {
    name: 'Questions',
    entries: typeof entries === 'number' ? numberedEntries(entries) : entries,
  };
  return (await api.mutate('createDataset', input)).id;
}

export async function importFile(api, name, body, source = {}, fields = 'id') {
  const documentId = await api.upload(name, body);
  return api.mutate('importDataset', { name, source: { documentId, ...source } }, fields);
}

/** An evaluation scored by EXACT unless `scorers` says otherwise. `entries` makes its dataset. */
export async function addEvaluation(api, { entries = 3 as any, ...input }: any) {
  const datasetIds = input.datasetIds ?? [await addDataset(api, entries)];
  const defaults = { name: 'Evaluation', datasetIds, scorers: [{ kind: 'EXACT' }] };
  return (await api.mutate('createEvaluation', { ...defaults, ...input })).id;
}

export async function startRun(api, evaluationId, input = {}) {
  return (await api.mutate('startRun', { evaluationId, ...input })).id;
}

export function readRun(api, id, fields) {
  return api.ask(`query ($id: ID!) { run(id: $id) { ${fields} } }`, { id });
}

const RUN_FIELDS =
  'id status statusReason total done summaries { candidate { id label } counted total meanScore passRate }';

/** Waits until the run has ended or paused, and reads it. */
export async function settledRun(api, id, fields = RUN_FIELDS, timeoutMs = 90_000) {
  await eventually(
    async () => !['QUEUED', 'RUNNING'].includes((await readRun(api, id, 'status')).status),
    timeoutMs,
  );
  return readRun(api, id, fields);
}

export async function runToEnd(api, evaluationId, input = {}, fields = RUN_FIELDS) {
  return settledRun(api, await startRun(api, evaluationId, input), fields);
}

const RESULT_FIELDS = 'status trial prompt answer score passed error entry { position } candidate { label }';

export async function allResults(api, id, fields = RESULT_FIELDS) {
  const results: any[] = [];
  for (let after = null, more = true; more;) {
    const query = `query ($id: ID!, $after: String) {
      run(id: $id) { results(first: 500, after: $after) { nodes { ${fields} } pageInfo { hasNextPage endCursor } } }
    }`;
    const { nodes, pageInfo } = (await api.ask(query, { id, after })).results;
    results.push(...nodes);
    [after, more] = [pageInfo.endCursor, pageInfo.hasNextPage];
  }
  return results;
}
