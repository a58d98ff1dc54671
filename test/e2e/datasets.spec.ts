import { refusal, refusalOf } from '../support/api.ts';
import { useAssay } from '../support/assay.ts';
import { addDataset, importFile } from '../support/scenario.ts';

const assay = useAssay({ runners: 0 });
const { api } = assay;
const count = async () => (await api.ask('{ datasets { totalCount } }')).totalCount;

it('previews a file and stops there', async () => {
  const before = await count();
  const documentId = await api.upload('a.csv', '\uFEFF"ask",gold\n"up\ndown",0042\n');
  expect(
    await api.ask(`{ previewImport(source: { documentId: "${documentId}" }) { columns rowCount rows } }`),
  ).toEqual({
    columns: ['ask', 'gold'],
    rowCount: 1,
    rows: [['up\ndown', '0042']],
  });
  expect(await count()).toBe(before);
});

it('finds the prompt and expected columns by name', async () => {
  expect(
    await importFile(
      api,
      'a.csv',
      'Question,EXPECTED\nHi,Yo',
      {},
      'version entries { nodes { position prompt expected } }',
    ),
  ).toEqual({
    version: 1,
    entries: { nodes: [{ position: 1, prompt: 'Hi', expected: 'Yo' }] },
  });
});

it.each([
  ['a stray quote', `a,b\n${'1,2\n'.repeat(30_000)}"3,4\n5,6`, {}, /Row 30,?002 .*quote/],
  ['an unknown column', 'ask,gold\n1,2', { expectedColumn: 'glod' }, /Did you mean "gold"/],
  ['no rows', 'a,b\n', {}, /no rows/],
  ['nothing', '', {}, /empty/],
])('refuses a file with %s, and stores nothing', async (_, csv, source, cause) => {
  const stored = async () => [await count(), await assay.sql('SELECT count(*) FROM entries')];
  const before = await stored();
  expect(await refusalOf(importFile(api, 'bad.csv', csv, source))).toEqual(refusal('BAD_USER_INPUT', cause));
  expect(await stored()).toEqual(before);
});

it('makes a version for each edit, keeping ids and what is left out', async () => {
  const id = await addDataset(api, 2);
  const read = () =>
    api.ask(`{ dataset(id: "${id}") { version columns entries { nodes { id cells { value } } } } }`);
  const second = (await read()).entries.nodes[1].id;
  await api.ask(
    `mutation { updateEntry(id: "${second}", input: { cells: [{ column: "topic", value: "t" }] }) { id } }`,
  );
  await api.ask(`mutation { addEntries(datasetId: "${id}", entries: [{ prompt: "q3" }]) { id } }`);

  const { version, columns, entries } = await read();
  expect([version, columns, entries.nodes[1].id]).toEqual([3, ['prompt', 'expected', 'topic'], second]);
  expect(entries.nodes.map(({ cells }) => cells.map(({ value }) => value))).toEqual([
    ['q1', 'a1', ''],
    ['q2', 'a2', 't'],
    ['q3', '', ''],
  ]);
});

it('serves an upload by a signed link, and by no altered one', async () => {
  const { url } = await api.ask('mutation { uploadDocument(name: "雪.html", base64: "PGI+") { url } }');
  const response = await fetch(url);
  expect(await response.text()).toBe('<b>');
  expect(response.headers.get('content-disposition')).toMatch(/^attachment/);
  expect((await fetch(url.replace('expires=', 'expires=1'))).status).toBe(401);
});
