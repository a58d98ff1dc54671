import { join, posix } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileTypeFromBuffer } from 'file-type';
import iconv from 'iconv-lite';
import type { DatasetShape } from '#core/datasets/dataset';
import { badInput, quoted } from '#core/errors';
import { LIMITS } from '#core/limits';
import { ENTRIES_FILE, MANIFEST_FILE, manifestSchema } from '../archives/manifest.ts';
import { ZipReader } from '../archives/zip-reader.ts';
import { readCsv } from './csv.ts';
import { encodingOf, utf16Of } from './encoding.ts';
import { readJson } from './json.ts';
import type { Table, TableFile } from './table.ts';
import { headOf } from './text.ts';
import { WESTERN } from './western.ts';
import { WORKBOOK_FILE } from './xlsx/workbook.ts';

export interface OpenTable extends Table {
  /** The ZIP that it came in, and its path there. `rivals` are the other tables beside it. */
  archive?: { zip: ZipReader; path: string; rivals: string[] };
  /** An exported ZIP states its columns and their roles. */
  shape?: DatasetShape;
}

const TABLE_NAME = /\.(csv|tsv|jsonl|ndjson|json|xlsx)$/i;
const FORMATS = 'Import CSV, TSV, JSONL, JSON, XLSX, or a ZIP of one of those and its attachments.';

/** Text can begin like a binary format by chance, as `BMI,age` does like a bitmap. */
async function refuseOtherFormats({ name }: TableFile, head: Buffer): Promise<void> {
  const kind = utf16Of(head) ? undefined : (await fileTypeFromBuffer(head).catch(() => undefined))?.ext;
  if (!kind || !(head.includes(0) || /^(pdf|xml|rtf)$/.test(kind))) return;
  const what = kind === 'cfb' ? 'an old Excel workbook, or one with a password' : `a .${kind} file`;
  throw badInput(`${quoted(name)} is ${what}. ${FORMATS}`);
}

function isJson({ name, reading }: TableFile, text: string): boolean {
  if (reading.format) return reading.format === 'JSON';
  return /\.(jsonl|ndjson|json)$/i.test(name) || /^\s*(\[\s*)?\{\s*"/.test(text);
}

async function readManifest(zip: ZipReader, path: string): Promise<DatasetShape> {
  const small = (zip.sizeOf(path) ?? 0) <= LIMITS.requestBytes;
  const shape = manifestSchema.safeParse(small && (await json(zip.read(path)).catch(() => null))).data;
  if (!shape) throw badInput(`${MANIFEST_FILE} in the ZIP cannot be read. Export the dataset again.`);
  return shape;
}

/** The tables nearest to the ZIP's root. Those further down may be attachments. */
function tablesIn(zip: ZipReader): string[] {
  const depthOf = (path: string): number => path.split('/').length;
  const tables = zip.paths.filter((path) => TABLE_NAME.test(path));
  const least = tables.reduce((depth, path) => Math.min(depth, depthOf(path)), Infinity);
  return tables.filter((path) => depthOf(path) === least);
}

async function readArchive(zip: ZipReader, file: TableFile, opened: ZipReader[]): Promise<OpenTable> {
  const manifest = zip.paths.find(
    (path) => path.split('/').length <= 2 && posix.basename(path) === MANIFEST_FILE,
  );
  const [name, ...rivals] = manifest ? [posix.join(posix.dirname(manifest), ENTRIES_FILE)] : tablesIn(zip);
  if (name === undefined) throw badInput(`The file is an archive that holds no table. ${FORMATS}`);
  const path = join(file.scratch, 'table');
  await zip.extract(name, path);
  file.reading.format = null;
  const table = await openTable({ ...file, name, path, namesFiles: !manifest }, opened);
  file.reading.format = 'ZIP';
  const shape = manifest === undefined ? undefined : await readManifest(zip, manifest);
  if (shape) table.columns.push(...shape.columns);
  return { ...table, archive: { zip, path: name, rivals }, shape };
}

/** Opens a file as what its bytes say it is. The caller closes whatever is added to `opened`. */
export async function openTable(file: TableFile, opened: ZipReader[]): Promise<OpenTable> {
  const { reading } = file;
  const head = await headOf(file.path);
  const packed = ['PK\x03\x04', 'PK\x05\x06'].includes(head.toString('latin1', 0, 4));
  if (reading.format && packed !== ['XLSX', 'ZIP'].includes(reading.format)) {
    throw badInput(
      `${quoted(file.name)} is not ${reading.format}. Leave \`format\` out to take it from the file.`,
    );
  }
  if (packed) {
    const zip = await ZipReader.open(file.path);
    opened.push(zip);
    if (zip.sizeOf(WORKBOOK_FILE) !== undefined) {
      reading.format = 'XLSX';
      return (await import('./xlsx/xlsx.ts')).readXlsx(zip, file);
    }
    if (opened.length > 1) throw badInput(`${quoted(file.name)} is a ZIP within the ZIP. Unpack it.`);
    return readArchive(zip, file, opened);
  }
  await refuseOtherFormats(file, head);
  const encoding = await encodingOf(file.path, reading.encoding);
  if (!reading.encoding && encoding === WESTERN) {
    file.warnings.push(
      'The file is not UTF-8, and is read as Windows-1252. If its accents look wrong, give `encoding`.',
    );
  }
  reading.encoding = encoding;
  const text = iconv.decode(head, encoding);
  if (/^\s*```/.test(text))
    throw badInput('The file begins with a Markdown code fence. Delete the ``` lines.');
  reading.format = isJson(file, text) ? 'JSON' : 'CSV';
  if (reading.format === 'CSV') return readCsv(file, encoding);
  if (reading.firstRow || reading.lastRow)
    throw badInput('`firstRow` and `lastRow` are for CSV and XLSX. Leave them out.');
  return readJson(file, encoding);
}
