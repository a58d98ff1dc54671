// The same 100,000 rows, uploaded and imported in each format.
import { textRow, workbookOf, zipOf } from '../../datasets/files.ts';
import { importFile } from '../../support/scenario.ts';
import { report, timed, withStack } from '../support/measure.ts';
import { questionsCsv, scaled } from '../support/workload.ts';

export default async function formats() {
  const csv = questionsCsv(scaled(100_000));
  const rows = csv
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  const objects = rows
    .slice(1)
    .map((cells) => JSON.stringify(Object.fromEntries(rows[0].map((name, at) => [name, cells[at]]))));
  const files = {
    'rows.csv': csv,
    'utf-16.tsv': Buffer.from(`\uFEFF${csv.replaceAll(',', '\t')}`, 'utf16le'),
    'rows.jsonl': objects.join('\n'),
    'rows.json': `[${objects.join()}]`,
    'rows.xlsx': await workbookOf({ Rows: rows.map((cells) => textRow(...cells)).join('') }),
    'rows.zip': await zipOf({ 'rows.csv': csv }),
  };
  await withStack(async ({ api }) => {
    for (const [name, bytes] of Object.entries(files)) {
      const { ms, value } = await timed(() => importFile(api, name, bytes, {}, 'entryCount'));
      if (value.entryCount !== objects.length) throw new Error(`${name} gave ${value.entryCount} rows.`);
      report(name, ms / 1000, 's');
    }
  });
}
