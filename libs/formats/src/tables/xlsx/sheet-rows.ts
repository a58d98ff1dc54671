import { join } from 'node:path';
import { ROW_BYTES } from '#core/datasets/entry-input';
import { formatCount, LIMITS, overLimit } from '#core/limits';
import type { ZipReader } from '../../archives/zip-reader.ts';
import { type GridRow, isFilled, MOST_CELLS } from '../header.ts';
import { badRow } from '../table.ts';
import { plainNumber } from './number-text.ts';
import { SharedStrings } from './shared-strings.ts';
import type { Sheet, Workbook } from './workbook.ts';
import { CellText, isRun, walkXml } from './xml.ts';

/** A cell as the sheet stores it. */
interface StoredCell {
  column: number;
  type: string | undefined;
  style: number;
  value: string;
}

/** `C7` is in column 2. */
function columnOf(address: string): number {
  return (
    [...address.replace(/\d+$/, '').toUpperCase()].reduce(
      (sum, letter) => sum * 26 + letter.charCodeAt(0) - 64,
      0,
    ) - 1
  );
}

export async function* storedRows(
  zip: ZipReader,
  sheet: Sheet,
): AsyncGenerator<[number: number, cells: StoredCell[]]> {
  const ready: [number, StoredCell[]][] = [];
  const text = new CellText();
  let [number, chars, formula, computed] = [0, 0, false, false];
  let cells: StoredCell[] = [];
  let cell: StoredCell = { column: -1, type: undefined, style: 0, value: '' };
  const walk = walkXml(zip, sheet.path, {
    open(name, { r: address, t: type, s: style }) {
      if (name === 'row')
        [number, chars, cells, cell] = [Number(address) || number + 1, 0, [], { ...cell, column: -1 }];
      if (name === 'f') formula = true;
      if (name === 'v') computed = cell.type === 'str';
      if (name !== 'c') return;
      cell = {
        column: address ? columnOf(address) : cell.column + 1,
        type,
        style: Number(style ?? 0),
        value: '',
      };
      [formula, computed] = [false, false];
    },
    text(run, name, parent) {
      if (name === 'v' || isRun(name, parent)) text.add(run);
    },
    close(name) {
      if (name === 'row' && cells.length > 0) ready.push([number, cells]);
      if (name !== 'c') return;
      cell.value = text.take();
      if (formula && !computed && cell.value === '') {
        throw badRow(
          number,
          `the formula in column ${cell.column + 1} has no saved result. Open the workbook in a spreadsheet and save it`,
        );
      }
      if (cell.value === '') return;
      if (cell.column < 0 || cell.column >= MOST_CELLS || cells.push(cell) > MOST_CELLS) {
        throw overLimit(`Row ${formatCount(number)}`, LIMITS.columns, 'columns');
      }
      if ((chars += cell.value.length) > ROW_BYTES)
        throw overLimit(`Row ${formatCount(number)}`, ROW_BYTES, 'bytes');
    },
  });
  for await (const _ of walk) yield* ready.splice(0);
}

export async function* sheetRows(
  zip: ZipReader,
  sheet: Sheet,
  book: Workbook,
  scratch: string,
): AsyncGenerator<GridRow> {
  const strings = new SharedStrings(join(scratch, 'strings'));
  function textOf({ type, style, value }: StoredCell): string | undefined {
    if (type === 's') return strings.at(Number(value));
    if (type === 'b') return /^(1|true)$/.test(value) ? 'TRUE' : 'FALSE';
    return type === undefined || type === 'n' ? (book.numberTexts[style] ?? plainNumber)(value) : value;
  }
  try {
    if (book.stringsPath) await strings.load(zip, book.stringsPath);
    for await (const [number, stored] of storedRows(zip, sheet)) {
      const cells = Array.from({ length: Math.max(...stored.map(({ column }) => column + 1)) }, () => '');
      let chars = 0;
      for (const cell of stored) {
        const text = textOf(cell);
        if (text === undefined)
          throw badRow(number, 'it names a text that the workbook lacks. Save it again');
        if ((chars += text.length) > ROW_BYTES)
          throw overLimit(`Row ${formatCount(number)}`, ROW_BYTES, 'bytes');
        cells[cell.column] = text;
      }
      if (cells.some(isFilled)) yield { number, cells };
    }
  } finally {
    strings.close();
  }
}
