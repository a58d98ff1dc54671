// Builds the files that the import tests read, and reads them as the gateway's worker does.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { ZipFile } from 'yazl';
import { readBatches, sourcePath } from '#formats/tables/spool';
import { spoolTable } from '#formats/tables/spool-table';

/** `table` is the header and then every row. */
export async function readTable(bytes, reading = {}, name = 'file') {
  const folder = await mkdtemp(join(tmpdir(), 'assay-test-'));
  try {
    await writeFile(sourcePath(folder), bytes);
    const spool = await spoolTable({ folder, name, reading: { ...reading }, preview: false });
    const rows = (await Array.fromAsync(readBatches(spool))).flat();
    const cells = rows.map(([row]) => spool.columns.map((_, at) => row[at] ?? ''));
    return { ...spool, rows, table: [spool.columns, ...cells] };
  } finally {
    await rm(folder, { recursive: true });
  }
}

export const tableOf = async (bytes, reading = {}, name = 'file') =>
  (await readTable(bytes, reading, name)).table;

export function zipOf(files: Record<string, string | Buffer>) {
  const zip = new ZipFile();
  for (const [path, bytes] of Object.entries(files)) zip.addBuffer(Buffer.from(bytes), path);
  zip.end();
  return buffer(zip.outputStream);
}

const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** `sheets` holds each sheet's rows as XML. Style n has the nth of `formats`, from 1: an id or a pattern. */
export function workbookOf(
  sheets: Record<string, string>,
  { strings = '', formats = [] as any[], properties = '' } = {},
) {
  const names = Object.keys(sheets);
  const relation = (id, kind) => `<Relationship Id="${id}" Type="${RELATIONS}/${kind}" Target="${id}.xml"/>`;
  const state = (name) => (name.startsWith('Hidden') ? 'hidden' : 'visible');
  const idOf = (format, at) => (typeof format === 'number' ? format : 164 + at);
  const custom = formats.map((format, at) =>
    typeof format === 'string' ? `<numFmt numFmtId="${idOf(format, at)}" formatCode='${format}'/>` : '',
  );
  return zipOf({
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONS}"><workbookPr ${properties}/><sheets>
      ${names.map((name, at) => `<sheet name="${name}" state="${state(name)}" r:id="s${at}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, at) => relation(`s${at}`, 'worksheet')).join('')}
      ${relation('strings', 'sharedStrings')}${relation('styles', 'styles')}</Relationships>`,
    'xl/strings.xml': `<sst>${strings}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${custom.join('')}</numFmts>
      <cellXfs><xf/>${formats.map((format, at) => `<xf numFmtId="${idOf(format, at)}"/>`).join('')}</cellXfs></styleSheet>`,
    ...Object.fromEntries(
      names.map((name, at) => [
        `xl/s${at}.xml`,
        `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`,
      ]),
    ),
  });
}

export const textRow = (...cells) =>
  `<row>${cells.map((text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`).join('')}</row>`;

const PIECES = [
  'a',
  'é',
  '雪',
  '🙂',
  ' ',
  ',',
  ';',
  '\t',
  '"',
  "'",
  '\\',
  '\n',
  '\r\n',
  '\r',
  '=',
  '-4',
  '0042',
  'null',
];
const HOSTILE = [
  '{',
  '}',
  '[',
  ']',
  ':',
  '\0',
  '\uD800',
  '\uFFFF',
  '\uFFFF0041',
  '\uFEFF',
  '\u2028',
  '\\u0000',
];

/** Text that a CSV file can hold, and with `hostile` also what JSON and PostgreSQL trip over. */
export const awkwardText = (hostile = true) =>
  fc.string({ unit: fc.constantFrom(...PIECES, ...(hostile ? HOSTILE : [])), maxLength: 8 });
