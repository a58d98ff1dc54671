import { badInput, quoted, quotedList } from '#core/errors';
import type { ZipReader } from '../../archives/zip-reader.ts';
import { readGrid } from '../grid.ts';
import { hasCommonName } from '../header.ts';
import type { Table, TableFile } from '../table.ts';
import { sheetRows, storedRows } from './sheet-rows.ts';
import { readWorkbook, type Sheet, type Workbook } from './workbook.ts';

const COVER_ROWS = 12;

async function firstOf<T>(items: AsyncIterable<T>): Promise<T[]> {
  const first: T[] = [];
  for await (const item of items) if (first.push(item) > COVER_ROWS) break;
  return first;
}

/** The first sheet that shows and has rows, unless it is a cover: a few lines of text before a sheet with a table. */
async function defaultSheet(zip: ZipReader, book: Workbook, scratch: string): Promise<Sheet | undefined> {
  let cover: Sheet | undefined;
  for (const sheet of book.sheets.filter(({ hidden }) => !hidden)) {
    const rows = await firstOf(storedRows(zip, sheet));
    if (rows.length < 2) continue;
    if (rows.length > COVER_ROWS || rows.filter(([, cells]) => cells.length > 1).length > 1) return sheet;
    if ((await firstOf(sheetRows(zip, sheet, book, scratch))).some(hasCommonName)) return sheet;
    cover ??= sheet;
  }
  return cover;
}

export async function readXlsx(zip: ZipReader, file: TableFile): Promise<Table> {
  const { reading, scratch, warnings } = file;
  const book = await readWorkbook(zip);
  const names = book.sheets.map(({ name }) => name);
  const wanted = reading.sheet?.trim().toLowerCase();
  const sheet = wanted
    ? book.sheets.find(({ name }) => name.trim().toLowerCase() === wanted)
    : await defaultSheet(zip, book, scratch);
  if (!sheet) {
    const lack = wanted
      ? `sheet ${quoted(reading.sheet ?? '')}`
      : 'rows below a header in any sheet that shows';
    throw badInput(`The workbook has no ${lack}. Its sheets are ${quotedList(names)}.`);
  }
  const others = names.filter((name) => name !== sheet.name);
  if (!wanted && others.length > 0) {
    warnings.push(
      `Only the sheet ${quoted(sheet.name)} is read. \`sheet\` can name another: ${quotedList(others)}.`,
    );
  }
  reading.sheet = sheet.name;
  return readGrid(sheetRows(zip, sheet, book, scratch), file);
}
