import { pipeline } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { ROW_BYTES } from '#core/datasets/entry-input';
import { formatCount, LIMITS, overLimit } from '#core/limits';
import { type GridRow, isFilled, MOST_CELLS } from './header.ts';
import { badRow } from './table.ts';

/** The delimiter of a file with one column, whose lines are not split. */
export const NO_DELIMITER = 'none';

function delimitersFor(delimiter: string): string[] {
  // 0xFF is in no UTF-8 text.
  if (delimiter === NO_DELIMITER) return [Buffer.from([0xff]) as never];
  return /^. $/.test(delimiter) ? [delimiter, delimiter.charAt(0)] : [delimiter];
}

/**
 * The parser lets stray quotes pass, since `5" nail` and `"Hi," she said` are ordinary. But a stray one that opens
 * a cell can swallow the cells and rows after it, and that must not pass.
 */
function swallowed(cell: string, raw: string, delimiter: string): boolean {
  if (!cell.startsWith('"') || raw.includes(`"${cell.replaceAll('"', '""')}"`)) return false;
  const splits = delimiter !== NO_DELIMITER && cell.includes(delimiter.charAt(0));
  return splits || /[\r\n]/.test(cell) || !raw.includes(cell);
}

/** The rows that are not blank, numbered as a spreadsheet shows them. */
export async function* csvRows(
  text: AsyncIterable<string> | string[],
  delimiter: string,
): AsyncGenerator<GridRow> {
  const parser = parse({
    delimiter: delimitersFor(delimiter),
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    raw: true,
    max_record_size: ROW_BYTES,
    // The rest stays in one cell, so that a line of bare commas cannot fill memory.
    ignore_last_delimiters: MOST_CELLS + 1,
  });
  let number = 0;
  try {
    const records = pipeline(text, parser, () => {}) as AsyncIterable<{ record: string[]; raw: string }>;
    for await (const { record: cells, raw } of records) {
      if (++number > 3 * LIMITS.rows) throw overLimit('The file', LIMITS.rows, 'rows');
      if (cells.length > MOST_CELLS) throw overLimit(`Row ${formatCount(number)}`, LIMITS.columns, 'columns');
      if (cells.some((cell) => swallowed(cell, raw, delimiter))) {
        throw badRow(
          number,
          'a quote opens a cell and is not closed at its end. Close it, and write a quote inside a quoted cell twice',
        );
      }
      if (cells.some(isFilled)) yield { number, cells };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const row = Number(error.records) + 1;
    if (error.code === 'CSV_MAX_RECORD_SIZE') {
      throw overLimit(`Row ${formatCount(row)}, which may have an unclosed quote,`, ROW_BYTES, 'bytes');
    }
    throw badRow(
      row,
      error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'a quote is opened and never closed' : error.message,
    );
  }
}
