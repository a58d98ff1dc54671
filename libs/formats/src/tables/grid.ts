import { checkColumnNames } from '#core/datasets/columns';
import { AssayError, badInput } from '#core/errors';
import { formatCount } from '#core/limits';
import { readTurns } from './conversation.ts';
import { findHeader, type GridRow, isFilled } from './header.ts';
import { refuseSecondHeader, refuseTotals } from './stray-rows.ts';
import { badRow, isAttachmentsColumn, type Row, type Table, type TableFile, TURNS_KEY } from './table.ts';

const SAMPLE_ROWS = 100;
const SAMPLE_CHARS = 4_000_000;

/** Takes the first rows off `rows`, which can then be read on. */
export async function sampleOf(rows: AsyncIterator<GridRow>, sample: GridRow[] = []): Promise<GridRow[]> {
  for (let chars = 0; sample.length < SAMPLE_ROWS && chars < SAMPLE_CHARS;) {
    const next = await rows.next();
    if (next.done) break;
    sample.push(next.value);
    chars += next.value.cells.reduce((sum, cell) => sum + cell.length, 0);
  }
  return sample;
}

/** Leaves out the rows above the header, where the caller says which that is. */
export async function* fromRow(rows: AsyncIterable<GridRow>, headerRow: number): AsyncGenerator<GridRow> {
  for await (const row of rows) if (row.number >= headerRow) yield row;
}

export function unclearHeader(sample: readonly GridRow[]): AssayError {
  const first = sample[0]?.number;
  const wide = sample.find(({ cells }) => cells.filter(isFilled).length > 1)?.number;
  return badInput(
    `Row ${first} has one cell and row ${wide} has several, so row ${first} is either a title or the header of ` +
      `one column. Give \`headerRow: ${wide}\` if it is a title, or \`headerRow: ${first}\` if it is the header.`,
  );
}

function evened(rows: readonly GridRow[]): GridRow[] {
  const length = Math.max(0, ...rows.map(({ cells }) => cells.length));
  return rows.map(({ number, cells }) => ({
    number,
    cells: Array.from({ length }, (_, at) => cells[at] ?? ''),
  }));
}

/** A header cell's name. A quote that follows a space was not read as one. */
const nameIn = (cell: string): string => cell.replace(/^\s+"(.*)"\s*$|^"(.*)"\s+$/, '$1$2').trim();

/** Makes a table of a CSV file's or a sheet's rows, whose cells are told apart by their place. */
export async function readGrid(all: AsyncGenerator<GridRow>, file: TableFile): Promise<Table> {
  const { reading, warnings } = file;
  // A sheet leaves out its empty cells, so its rows are never too short or too long.
  const isSheet = reading.format === 'XLSX';
  const rest = reading.headerRow ? fromRow(all, reading.headerRow) : all;
  const sample = await sampleOf(rest);
  const at = reading.headerRow ? 0 : findHeader(isSheet ? evened(sample) : sample);
  if (at === null) throw unclearHeader(sample);
  const header = sample[at];
  if (!header) throw badInput('The file is empty. It needs a header row, then a row for each entry.');
  if (!reading.firstRow) refuseSecondHeader(header, sample.slice(at + 1));
  if (at > 0) warnings.push(`Row ${header.number} is taken as the header, and what is above it as a title.`);
  reading.headerRow = header.number;

  const names = header.cells.map(nameIn);
  if (names.some((name) => /\s.*[.!?]$/.test(name.slice(-200)))) {
    warnings.push(
      `Row ${header.number} reads like an entry, and is taken as the header. If it is one, add a header.`,
    );
  }
  // pandas and R write their row numbers under no name.
  if (names[0] === '' && sample.slice(at + 1).some(({ cells }) => isFilled(cells[0] ?? ''))) {
    names[0] = 'column 1';
    warnings.push('The first column has no name, and is called "column 1".');
  }
  const turnsAt = names.indexOf(TURNS_KEY);
  const filesAt = names.findIndex((name) => isAttachmentsColumn(name, file));
  const kept = [...names.keys()].filter((index) => names[index] && index !== turnsAt && index !== filesAt);
  const columns = kept.map((index) => names[index] ?? '');
  const width = names.findLastIndex(Boolean) + 1;
  let [above, last] = [header, header];
  const short = { count: 0, first: 0 };

  function rowOf(row: GridRow): Row {
    const { number, cells } = row;
    [above, last] = [last, row];
    const stray = cells.findIndex((cell, index) => !names[index] && isFilled(cell));
    if (stray >= names.length && !isSheet) {
      throw badRow(
        number,
        `it has too many cells, ${cells.findLastIndex(isFilled) + 1} where the header has ${width}. ` +
          'Put a cell that holds the delimiter in quotes, or give `headerRow` if the header is further down',
      );
    }
    if (stray >= 0) {
      throw badRow(
        number,
        `it has text in column ${stray + 1}, which has no name in row ${header?.number}. Name it, or give \`headerRow\``,
      );
    }
    if (width > 1 && names.every((name, index) => name === (cells[index] ?? '').trim())) {
      throw badRow(number, 'it repeats the header, as when two files are joined. Delete it');
    }
    if (!isSheet && cells.length < width && short.count++ === 0) short.first = number;
    return {
      number,
      cells: kept.map((index) => cells[index] ?? ''),
      turns: cells[turnsAt] ? readTurns(cells[turnsAt], number) : [],
      attachments: cells[filesAt] ?? '',
    };
  }

  const isWanted = ({ number }: GridRow): boolean =>
    number >= (reading.firstRow ?? 1) && number <= (reading.lastRow ?? Infinity);

  async function* rows(below: GridRow[]): AsyncGenerator<Row> {
    try {
      checkHeader(columns, reading.headerRow ?? 1);
      yield* below.filter(isWanted).map(rowOf);
      for await (const row of rest) if (isWanted(row)) yield rowOf(row);
    } finally {
      await all.return(undefined);
    }
    if (!reading.lastRow && above !== header) refuseTotals(last, above);
    if (short.count === 0) return;
    warnings.push(
      `Rows with fewer cells than the header: ${formatCount(short.count)}, from row ${formatCount(short.first)}. ` +
        'Their last cells are taken as empty.',
    );
  }
  return { columns, rows: rows(sample.slice(at + 1)) };
}

/** Checks column names, and says which row gave them. */
export function checkHeader(columns: readonly string[], row: number): void {
  try {
    checkColumnNames(columns);
  } catch (error) {
    if (!(error instanceof AssayError)) throw error;
    throw new AssayError(error.code, `Row ${formatCount(row)} of the file: ${error.message}`);
  }
}
