// Datasets and files of awkward shapes, through the API: wide rows, long cells, many files, texts, styles and versions.
import { textRow, workbookOf, zipOf } from '../../datasets/files.ts';
import { noisyPng, pdfOf, proseOf } from '../../e2e/documents/files.ts';
import { addDataset, importFile } from '../../support/scenario.ts';
import { percentile, timesOf } from '../support/latency.ts';
import { report, timed, withStack } from '../support/measure.ts';
import { questionsCsv, scaled } from '../support/workload.ts';

const listOf = (length, item) => Array.from({ length }, (_, at) => item(at));
const csvOf = (rows) => rows.map((cells) => cells.join()).join('\n');
const jsonlOf = ([names, ...rows]) =>
  rows
    .map((cells) => JSON.stringify(Object.fromEntries(names.map((name, at) => [name, cells[at]]))))
    .join('\n');

async function time(label, work) {
  const { ms, value } = await timed(work);
  report(label, ms / 1000, 's');
  return value;
}

const timeImport = (api, label, name, bytes) =>
  time(label, async () => (await importFile(api, name, bytes)).id);

/** Searches a dataset for what it lacks, and exports it. */
async function timeReads(api, id) {
  await time('  searching it', () =>
    api.ask(`{ dataset(id: "${id}") { entries(search: "unicorn") { nodes { id } } } }`),
  );
  for (const format of ['CSV', 'ZIP']) {
    const { exportUrl } = await api.ask(`{ dataset(id: "${id}") { exportUrl(format: ${format}) } }`);
    await time(`  exporting it as ${format}`, async () => (await fetch(exportUrl)).arrayBuffer());
  }
}

const timeComparison = (api, id) =>
  time('  comparing its first and last versions', () =>
    api.ask(
      `{ compareDatasetVersions(datasetId: "${id}", from: 1) { changed changes(first: 5) { nodes { kind } } } }`,
    ),
  );

async function timeTable(api, label, table) {
  await timeImport(api, `${label}, as JSONL`, 'rows.jsonl', jsonlOf(table));
  const book = await workbookOf({ Rows: table.map((cells) => textRow(...cells)).join('') });
  await timeImport(api, `${label}, as XLSX`, 'rows.xlsx', book);
  const id = await timeImport(api, `${label}, as CSV`, 'rows.csv', csvOf(table));
  await timeReads(api, id);
  const documentId = await api.upload('rows.csv', csvOf(table.slice(0, -1)));
  await api.mutate('importDataset', { name: 'Rows', datasetId: id, mode: 'REPLACE', source: { documentId } });
  await timeComparison(api, id);
}

export const SHAPES = {
  wide: (api) =>
    timeTable(api, '2,000 rows of 500 columns', [
      listOf(500, (at) => `column ${at}`),
      ...listOf(scaled(2000), (row) => listOf(500, (at) => `cell ${row * at}`)),
    ]),

  long: (api) =>
    timeTable(api, '50 cells of 1 MiB', [
      ['prompt', 'expected'],
      ...listOf(scaled(50), (row) => [
        listOf(70_000, (at) => `word ${row * at}`)
          .join(' ')
          .padEnd(2 ** 20, '.'),
        'x',
      ]),
    ]),

  async workbook(api) {
    const rows = scaled(100_000);
    const cellsOf = (row) => listOf(3, (at) => `<c t="s"><v>${row * 3 + at}</v></c>`).join('');
    const book = await workbookOf(
      {
        Rows:
          textRow(...'abcd') +
          listOf(rows, (row) => `<row>${cellsOf(row)}<c s="${row % 5000}"><v>${row}.5</v></c></row>`).join(
            '',
          ),
      },
      {
        strings: listOf(3 * rows, (at) => `<si><t>Shared text ${at}</t></si>`).join(''),
        formats: listOf(5000, (at) => (at % 2 ? 0 : `0.00 "unit ${at}"`)),
      },
    );
    await timeImport(api, 'A workbook of 300,000 shared texts and 5,000 styles', 'rows.xlsx', book);
  },

  async files(api) {
    const files = listOf(scaled(2000), (at) => [
      `files/${at}.${at % 2 ? 'txt' : 'png'}`,
      at % 2 ? `Note ${Math.random()}` : noisyPng(400),
    ]);
    const table = csvOf([['prompt', 'attachments'], ...files.map(([path]) => ['Read it.', path])]);
    const zip = await zipOf({ 'rows.csv': table, ...Object.fromEntries(files) });
    await timeReads(api, await timeImport(api, 'A ZIP of 2,000 tiny texts and images', 'files.zip', zip));
  },

  async versions(api) {
    const rows = scaled(100_000);
    const { id } = await importFile(api, 'rows.csv', questionsCsv(rows));
    const remove = (slots) =>
      api.ask('mutation ($ids: [ID!]!) { deleteEntries(ids: $ids) { id } }', {
        ids: slots.map((slot) => `${id}:${slot}`),
      });
    const edit = (turn) =>
      api.ask(
        `mutation { updateEntry(id: "${id}:1", input: { cells: [{ column: "gold", value: "${turn}" }] }) { id } }`,
      );
    const edits = await timesOf(scaled(500), edit);
    report(
      'Changing one entry of 100,000, 500 times: median of the last 50',
      percentile(edits.slice(-50), 0.5),
      'ms',
    );
    await time('  deleting every fifth entry', () =>
      remove(listOf(Math.floor(rows / 5), (at) => 5 * at + 5)),
    );
    report('  changing one entry after that: median', percentile(await timesOf(20, edit), 0.5), 'ms');
    await timeReads(api, id);
    await timeComparison(api, id);
    await time('  restoring its first version', () =>
      api.ask(`mutation { restoreDatasetVersion(datasetId: "${id}", version: 1) { id } }`),
    );
  },

  async documents(api) {
    const bytes = Buffer.alloc(scaled(200e6), Math.random().toString());
    await time('Uploading 200 MB', () => api.upload('large.txt', bytes));
    const uploads = await timesOf(100, () => api.upload('note.txt', `Note ${Math.random()}`));
    report('Uploading a few bytes: median', percentile(uploads, 0.5), 'ms');
    for (const pages of [100, 1000]) {
      const id = await api.upload(
        'report.pdf',
        await pdfOf(listOf(scaled(pages), () => proseOf(Math.random().toFixed(5)))),
      );
      await time(`Attaching a PDF of ${pages.toLocaleString('en-US')} pages, with its text extracted`, () =>
        addDataset(api, [{ prompt: 'Read it.', attachmentIds: [id] }]),
      );
    }
  },
};

export default function shapes() {
  return withStack(async ({ api }) => {
    for (const measure of Object.values(SHAPES)) await measure(api);
  });
}
