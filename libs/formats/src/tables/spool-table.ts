import { posix } from 'node:path';
import pMap from 'p-map';
import { textsOf } from '#core/datasets/dataset';
import { checkEntryCount, checkEntrySize } from '#core/datasets/entry-input';
import { badInput, quotedList } from '#core/errors';
import { type Attachment, AttachmentList } from '../archives/attachment-list.ts';
import { checkUnpackedSize, type ZipReader } from '../archives/zip-reader.ts';
import { openTable } from './open-table.ts';
import {
  attachmentPath,
  sourcePath,
  type Spool,
  type SpooledRow,
  type SpoolRequest,
  writeBatch,
} from './spool.ts';

const FIRST_ROWS = 20;

/** Small enough for the gateway to take one between two queries. */
const BATCH_CHARS = 128 * 1024;

async function extractAttachments(zip: ZipReader, attachments: Attachment[], folder: string): Promise<void> {
  const files = attachments.flatMap((attachment, index) =>
    'path' in attachment ? { ...attachment, index } : [],
  );
  // One file can be attached under many names.
  checkUnpackedSize(files.reduce((sum, { path }) => sum + (zip.sizeOf(path) ?? 0), 0));
  await pMap(files, ({ path, index }) => zip.extract(path, attachmentPath(folder, index)), {
    concurrency: 4,
  });
}

async function spool({ folder, name, reading, preview }: SpoolRequest, opened: ZipReader[]): Promise<Spool> {
  const warnings: string[] = [];
  const file = { path: sourcePath(folder), name, scratch: folder, namesFiles: false, reading, warnings };
  const { columns, rows, archive, shape } = await openTable(file, opened);
  const files = new AttachmentList(archive?.zip, archive && posix.dirname(archive.path));
  const namesAt = (): number => columns.findIndex((column) => /^attachments$/i.test(column));
  const firstRows: string[][] = [];
  let [rowCount, batches, chars, written] = [0, 0, 0, 0];
  let batch: SpooledRow[] = [];
  async function flush(): Promise<void> {
    // A workbook can name one long text a million times.
    checkUnpackedSize(written);
    if (!preview) await writeBatch(folder, batches++, batch);
    [batch, chars] = [[], 0];
  }

  for await (const row of rows) {
    checkEntryCount(++rowCount);
    checkEntrySize(columns, row, row.number);
    if (rowCount <= FIRST_ROWS) firstRows.push(row.cells);
    batch.push([row.cells, row.turns, files.add(row.attachments, row.number)]);
    if (preview && !archive) files.note(row.cells[namesAt()] ?? '');
    const length = textsOf(row).reduce((sum, text) => sum + text.length, 0);
    written += length;
    chars += length + 16 * (row.cells.length + 1);
    if (chars > BATCH_CHARS) await flush();
  }
  await flush();
  if (rowCount === 0 && !shape) {
    throw badInput(
      columns.length > 0
        ? 'The file has a header and no rows, so the dataset would be empty.'
        : 'The file is empty. It needs a row for each entry.',
    );
  }
  if (!archive && namesAt() >= 0) {
    warnings.push(
      'The column "attachments" is read as text. To attach the files that it names, import a ZIP of the table and them.',
    );
  }

  const { attachments } = files;
  const attached = new Set(attachments.map((attachment) => ('path' in attachment ? attachment.path : '')));
  if (archive?.rivals.some((path) => !attached.has(path))) {
    throw badInput(
      `The ZIP holds several tables: ${quotedList([archive.path, ...archive.rivals])}. Keep one, and put attachments in a folder.`,
    );
  }
  if (archive && !preview) await extractAttachments(archive.zip, attachments, folder);
  const padded = firstRows.map((cells) => columns.map((_, at) => cells[at] ?? ''));
  return {
    folder,
    reading,
    warnings,
    columns,
    shape,
    rowCount,
    firstRows: padded,
    attachments,
    attachmentNames: [...files.names],
    batches,
  };
}

/** Reads a whole file, so that a fault in its last row is found before anything is stored. */
export async function spoolTable(request: SpoolRequest): Promise<Spool> {
  const opened: ZipReader[] = [];
  try {
    return await spool(request, opened);
  } finally {
    for (const zip of opened) zip.close();
  }
}
