import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { awkwardText, zipOf } from '../datasets/files.ts';
import { useProvider } from '../providers/simulated-provider.ts';
import { refusal, refusalOf } from '../support/api.ts';
import { useAssay } from '../support/assay.ts';
import {
  addDataset,
  addEvaluation,
  addProvider,
  allResults,
  importFile,
  readRun,
  runToEnd,
} from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';

const assay = useAssay();
const provider = useProvider();
const { api } = assay;

const ENTRIES =
  'columns entries { nodes { cells { value } turns { role content } attachments { name sha256 } } }';
const WHOLE = `promptColumn expectedColumn ${ENTRIES}`;
const read = (id, fields) => api.ask(`{ dataset(id: "${id}") { ${fields} } }`);
const download = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());
const exported = async (id, format) => download((await read(id, `exportUrl(format: ${format})`)).exportUrl);
const copyOf = async (id, format, fields) =>
  importFile(api, `copy.${format}`, await exported(id, format), {}, fields);

describe('a dataset', () => {
  it('is the same after export and import as ZIP or JSONL, whatever its text', async () => {
    const names = fc.oneof(
      fc.constantFrom('prompt', 'expected', 'turns', 'messages', 'attachments', '2', '1', '__proto__'),
      awkwardText().map((text) => `c${text.replace(/[{}]/g, '')}c`),
    );
    const turns = fc.array(
      fc.record({ role: fc.constantFrom('SYSTEM', 'USER', 'ASSISTANT'), content: awkwardText() }),
      { maxLength: 2 },
    );
    const datasets = fc.uniqueArray(names, { minLength: 1, maxLength: 5 }).chain((columns) => {
      const cells = fc.tuple(...columns.map((column) => awkwardText().map((value) => ({ column, value }))));
      return fc.array(fc.record({ cells, turns }), { minLength: 1, maxLength: 8 });
    });
    await fc.assert(
      fc.asyncProperty(datasets, async (entries) => {
        const id = await addDataset(api, entries);
        expect(
          (await read(id, 'entries { nodes { cells { column value } turns { role content } } }')).entries
            .nodes,
        ).toEqual(entries);
        expect(await copyOf(id, 'ZIP', WHOLE)).toEqual(await read(id, WHOLE));
        expect(await copyOf(id, 'JSONL', ENTRIES)).toEqual(await read(id, ENTRIES));
      }),
      { seed: 7, numRuns: 12 },
    );
  });

  it('keeps its documents and turns in every format, and its roles in a ZIP', async () => {
    const attachmentIds = [await api.upload('../雪 "a".txt', 'same'), await api.upload('b.txt', 'same')];
    const cells = [
      { column: 'ask', value: '雪 café 🙂' },
      { column: 'gold', value: '-4' },
    ];
    const id = await addDataset(api, [
      { cells, attachmentIds },
      { cells, turns: [{ role: 'USER', content: 'a,"b"\n' }] },
    ]);
    await api.ask(
      `mutation { updateDataset(id: "${id}", input: { promptColumn: "ask", expectedColumn: "gold" }) { id } }`,
    );

    expect(await copyOf(id, 'ZIP', WHOLE)).toEqual(await read(id, WHOLE));
    expect(await copyOf(id, 'JSONL', ENTRIES)).toEqual(await read(id, ENTRIES));
    expect(await copyOf(id, 'CSV', ENTRIES)).toEqual(await read(id, ENTRIES));
    const documentId = await api.upload('again.zip', await exported(id, 'ZIP'));
    const input = { name: 'x', datasetId: id, mode: 'REPLACE', source: { documentId } };
    expect(await api.mutate('importDataset', input, 'version')).toEqual({ version: 2 });
  });

  it('exports every row of a long one, and the columns of an empty one', async () => {
    const csv = `prompt\r\n${Array.from({ length: 3000 }, (_, row) => `q${row}\r\n`).join('')}`;
    expect(String(await exported((await importFile(api, 'long.csv', csv)).id, 'CSV'))).toBe(`\uFEFF${csv}`);
    expect(await copyOf(await addDataset(api, 0), 'ZIP', 'entryCount')).toEqual({ entryCount: 0 });
  });

  it('refuses, by name, an attachment that no model could take', async () => {
    const bytes = Buffer.from([0, 1, 2, 3, 0, 255]);
    const zip = await zipOf({ 't.csv': 'prompt,attachments\nRead it,odd.bin', 'odd.bin': bytes });
    const refused = refusal('BAD_USER_INPUT', /"odd.bin" cannot be attached/);
    expect(await refusalOf(importFile(api, 'a.zip', zip))).toEqual(refused);
    expect(
      await refusalOf(addDataset(api, [{ attachmentIds: [await api.upload('odd.bin', bytes)] }])),
    ).toEqual(refused);
  });

  it('is read-only where it is built in, and its exported copy is not', async () => {
    const { id } = await eventually(async () =>
      (await api.ask('{ datasets(first: 500) { nodes { id builtIn } } }')).nodes.find(
        ({ builtIn }) => builtIn,
      ),
    );
    const first = async (of) => (await read(of, 'entries(first: 1) { nodes { id } }')).entries.nodes[0].id;
    const edit = async (of) =>
      api.ask(`mutation { updateEntry(id: "${await first(of)}", input: { expected: "x" }) { expected } }`);
    const refused = refusal('CONFLICT', /Export it and import the copy/);
    expect(await refusalOf(edit(id))).toEqual(refused);
    expect(await refusalOf(api.ask(`mutation { deleteDataset(id: "${id}") }`))).toEqual(refused);

    const { id: copyId, ...copy } = await copyOf(id, 'ZIP', `id ${WHOLE}`);
    expect(copy).toEqual(await read(id, WHOLE));
    expect(await edit(copyId)).toEqual({ expected: 'x' });
  });
});

describe('a run', () => {
  const ANSWERS = ['=2+3', ' @SUM(1,2)', '-4', '雪 café 🙂', 'a\0b\uD800'];
  let run;
  let datasetId;
  const results = async (args) =>
    String(await download((await readRun(api, run.id, `exportUrl(${args})`)).exportUrl));
  const jsonl = async (args = '') =>
    (await results(`format: JSONL ${args}`))
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));

  beforeAll(async () => {
    provider.script = (call) => ANSWERS[Number(call.prompt)];
    datasetId = await addDataset(
      api,
      ANSWERS.map((_, at) => ({ prompt: String(at), expected: '-4' })),
    );
    const models = [`${await addProvider(api, provider)}/m`];
    run = await runToEnd(api, await addEvaluation(api, { datasetIds: [datasetId], models }));
  });

  it('exports exact JSONL, and a CSV in which nothing runs as a formula', async () => {
    expect(await jsonl()).toMatchObject(
      ANSWERS.map((answer, at) => ({ answer, position: at + 1, expected: '-4', score: Number(at === 2) })),
    );
    const csv = await results('format: CSV');
    expect(csv).toMatch(/^\uFEFFdataset,/);
    const rows = parse<any>(csv, { bom: true, columns: true });
    expect(rows.slice(0, 4).map(({ answer }) => answer)).toEqual([
      "'=2+3",
      "' @SUM(1,2)",
      '-4',
      '雪 café 🙂',
    ]);
    expect(rows[2]).toMatchObject({ status: 'SCORED', score: '1', passed: 'true', 'entry: prompt': '2' });
    expect(await refusalOf(results('format: ZIP'))).toEqual(refusal('BAD_USER_INPUT', /CSV or JSONL/));
  });

  it('stays whole when an entry, and then the dataset, is deleted', async () => {
    const before = await jsonl();
    const [{ entry }] = await allResults(api, run.id, 'entry { id }');
    await api.ask(`mutation { deleteEntries(ids: ["${entry.id}"]) { id } }`);
    await api.ask(`mutation { deleteDataset(id: "${datasetId}") }`);
    expect(await jsonl()).toEqual(before);
  });

  it('exports no results once it is superseded, unless asked to', async () => {
    await assay.sql('UPDATE runs SET superseded = true WHERE id = $1', [run.id]);
    expect(await jsonl()).toEqual([]);
    expect(await jsonl('includeSuperseded: true')).toHaveLength(ANSWERS.length);
  });
});
