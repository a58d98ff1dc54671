import { refusal, refusalOf } from '../support/api.ts';
import { useAssay } from '../support/assay.ts';
import { addDataset, importFile } from '../support/scenario.ts';

const { api } = useAssay({ runners: 0 });

const read = (id, fields, version: any = null) =>
  api.ask(`{ dataset(id: "${id}", version: ${version}) { ${fields} } }`);
const entries = async (id, fields, version: any = null) =>
  (await read(id, `entries { nodes { ${fields} } }`, version)).entries.nodes;
const prompts = async (id, version: any = null) =>
  (await entries(id, 'prompt', version)).map(({ prompt }) => prompt).join(' ');
const idsOf = async (id) => (await entries(id, 'id')).map((entry) => JSON.stringify(entry.id));
const change = (mutation) => api.ask(`mutation { ${mutation} { __typename } }`);
const compare = (id, from, to) =>
  api.ask(`{ compareDatasetVersions(datasetId: "${id}", from: ${from}, to: ${to}) {
    added removed changed unchanged changes { nodes { kind before { expected } after { expected } } } } }`);

async function importInto(input, csv, source = {}) {
  const documentId = await api.upload('file.csv', csv);
  return api.mutate(
    'importDataset',
    { name: 'File', source: { documentId, ...source }, ...input },
    'id version entryCount',
  );
}

it('makes one version of each edit, and can read, compare, name and restore any', async () => {
  const id = await addDataset(api, 4);
  const ids = await idsOf(id);
  await change(`moveEntries(ids: [${ids[3]}, ${ids[2]}], position: 1)`);
  await change(`deleteEntries(ids: [${ids[0]}])`);
  await change(`updateEntries(updates: [{ id: ${ids[1]}, input: { prompt: "x", expected: "y" } },
    { id: ${ids[2]}, input: { cells: [{ column: "topic", value: "" }] } }])`);
  await change(`addEntries(datasetId: "${id}", entries: [{ prompt: "new", expected: "z" }], position: 2)`);

  expect(await Promise.all([1, 2, 3, 4, 5].map((version) => prompts(id, version)))).toEqual([
    'q1 q2 q3 q4',
    'q4 q3 q1 q2',
    'q4 q3 q2',
    'q4 q3 x',
    'q4 new q3 x',
  ]);
  expect(await compare(id, 1, 5)).toEqual({
    added: 1,
    removed: 1,
    changed: 1,
    unchanged: 2,
    changes: {
      nodes: [
        { kind: 'ADDED', before: null, after: { expected: 'z' } },
        { kind: 'CHANGED', before: { expected: 'a2' }, after: { expected: 'y' } },
        { kind: 'REMOVED', before: { expected: 'a1' }, after: null },
      ],
    },
  });

  await change(`nameDatasetVersion(datasetId: "${id}", version: 5, name: "March")`);
  await change(`restoreDatasetVersion(datasetId: "${id}", version: 1)`);
  expect([await prompts(id), await idsOf(id), await prompts(id, 5)]).toEqual([
    'q1 q2 q3 q4',
    ids,
    'q4 new q3 x',
  ]);
  expect(await read(id, 'columns versions(first: 2) { totalCount nodes { version name } }')).toEqual({
    columns: ['prompt', 'expected'],
    versions: {
      totalCount: 6,
      nodes: [
        { version: 6, name: null },
        { version: 5, name: 'March' },
      ],
    },
  });
  expect(await refusalOf(read(id, 'id', 7))).toEqual(refusal('NOT_FOUND', /version "7"/));
});

it('changes nothing when one entry of an edit is at fault', async () => {
  const id = await addDataset(api, 2);
  const [first, second] = await idsOf(id);
  await change(`deleteEntries(ids: [${second}])`);
  expect(await refusalOf(change(`deleteEntries(ids: [${first}, ${second}])`))).toEqual(
    refusal('NOT_FOUND', /entry/),
  );
  expect(await refusalOf(change(`moveEntries(ids: [${first}], position: 2)`))).toEqual(
    refusal('BAD_USER_INPUT', /1 to 1/),
  );
  expect(await read(id, 'version entryCount')).toEqual({ version: 2, entryCount: 1 });
});

it('replaces from a file only when its content differs, and compares by content', async () => {
  const suite = { name: 'Suite', mode: 'REPLACE' };
  const { id } = await importInto(suite, 'ask,gold\na,1\nb,2\nb,2\nc,3', { expectedColumn: 'gold' });
  expect(await importInto(suite, 'ask;gold\r\na;1\r\nb;2\r\nb;2\r\nc;3')).toEqual({
    id,
    version: 1,
    entryCount: 4,
  });
  expect(await importInto(suite, 'gold,ask\n4,d\n9,c\n2,b\n1,a')).toEqual({ id, version: 2, entryCount: 4 });
  expect(await compare(id, 1, 2)).toMatchObject({ added: 1, removed: 1, changed: 1, unchanged: 2 });
  expect((await importInto(suite, 'gold,ask\n4,d\n9,c\n2,b\n0,a')).version).toBe(3);
  expect(await read(id, 'promptColumn expectedColumn')).toEqual({
    promptColumn: 'ask',
    expectedColumn: 'gold',
  });
});

it('gives each of several replacements at once the version that holds its file', async () => {
  const branches = ['a', 'b', 'c', 'a'];
  const made = await Promise.all(
    branches.map((text) => importInto({ name: 'Shared', mode: 'REPLACE' }, `prompt\n${text}`)),
  );
  expect(await Promise.all(made.map(({ id, version }) => prompts(id, version)))).toEqual(branches);
  expect(await api.ask('{ datasets(name: "Shared") { totalCount } }')).toEqual({ totalCount: 1 });
});

it("appends a file by its columns' names and roles, and refuses one that has no prompt", async () => {
  const append = { datasetId: await addDataset(api, 1), mode: 'APPEND' };
  await importInto(append, 'topic,Expected,Prompt\nt,a2,q2');
  expect(
    (await entries(append.datasetId, 'cells { value }')).map(({ cells }) => cells.map(({ value }) => value)),
  ).toEqual([
    ['q1', 'a1', ''],
    ['q2', 'a2', 't'],
  ]);
  expect(await refusalOf(importInto(append, 'ask,gold\nq3,a3'))).toEqual(
    refusal('BAD_USER_INPUT', /lacks "prompt"/),
  );
});

it('finds text that JSON escapes, nothing that only JSON adds, and matches that lie far apart', async () => {
  const texts = { 3: 'say "hi"\\ now', 4: 'up\name', 5: 'Rare', 2000: 'rare', 2001: 'rare', 10_500: 'rare' };
  const lines = Array.from({ length: 10_500 }, (_, at) =>
    JSON.stringify({ prompt: texts[at + 1] ?? 'x', expected: 'y' }),
  );
  const { id } = await importFile(api, 'a.jsonl', lines.join('\n'));
  const find = async (text, page = '') =>
    (
      await read(id, `entries(search: ${JSON.stringify(text)} ${page}) { nodes { position } }`)
    ).entries.nodes.map(({ position }) => position);
  expect(await Promise.all(['"HI"\\', 'p\na', 'name', 'x", "y', ','].map((text) => find(text)))).toEqual([
    [3],
    [4],
    [],
    [],
    [],
  ]);
  expect(await find('rare')).toEqual([5, 2000, 2001, 10_500]);
  expect(await find('rare', 'first: 2, after: "5"')).toEqual([2000, 2001]);
});

it('pages through the changes between two versions, in either direction', async () => {
  const id = await addDataset(api, 600);
  await change(`deleteEntries(ids: [${Array.from({ length: 550 }, (_, at) => `"${id}:${at + 2}"`).join()}])`);
  await change(`updateEntry(id: "${id}:600", input: { expected: "new" })`);
  const { changes, ...counts } = await api.ask(`{ compareDatasetVersions(datasetId: "${id}", from: 3, to: 1) {
    added removed changed unchanged changes(after: "549") { nodes { kind after { position } } } } }`);
  expect(counts).toEqual({ added: 550, removed: 0, changed: 1, unchanged: 49 });
  expect(changes.nodes).toEqual([
    { kind: 'ADDED', after: { position: 551 } },
    { kind: 'CHANGED', after: { position: 600 } },
  ]);
});

it('searches and filters entries, a page at a time', async () => {
  const { id } = await importFile(
    api,
    'a.csv',
    'prompt,topic\nÉTÉ (1),x\nhiver,x\nété (1),y\nun été (1),x\n100%\0,y',
  );
  const find = async (args) => {
    const { totalCount, nodes } = (await read(id, `entries(${args}) { totalCount nodes { position } }`))
      .entries;
    return [totalCount, nodes.map(({ position }) => position)];
  };
  expect(await find('search: "été ("')).toEqual([3, [1, 3, 4]]);
  expect(await find('search: "%\\u0000"')).toEqual([1, [5]]);
  expect(await find('search: "été", where: { column: "topic", value: "x" }, first: 1, after: "1"')).toEqual([
    2,
    [4],
  ]);
  expect(await find('hasAttachments: true')).toEqual([0, []]);
});

it('refuses edits to a frozen dataset, and copies any version of it', async () => {
  const id = await addDataset(api, 3);
  const [first] = await idsOf(id);
  await change(`moveEntries(ids: [${first}], position: 3)`);
  await change(`updateDataset(id: "${id}", input: { frozen: true })`);
  const frozen = refusal('CONFLICT', /frozen/);
  expect(await refusalOf(change(`deleteEntries(ids: [${first}])`))).toEqual(frozen);
  expect(await refusalOf(change(`updateDataset(id: "${id}", input: { promptColumn: null })`))).toEqual(
    frozen,
  );
  expect(await refusalOf(importInto({ datasetId: id, mode: 'REPLACE' }, 'prompt\nx'))).toEqual(frozen);

  const copy = await api.ask(`mutation { copyDataset(id: "${id}", name: "Copy") { id } }`);
  await change(`addEntries(datasetId: "${copy.id}", entries: [{ prompt: "more" }])`);
  expect(await prompts(copy.id)).toBe('q2 q3 q1 more');
  await change(`updateDataset(id: "${id}", input: { frozen: false })`);
  await change(`deleteEntries(ids: [${first}])`);
  expect(await prompts(id)).toBe('q2 q3');
});
