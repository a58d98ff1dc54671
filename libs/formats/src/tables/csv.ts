import { csvRows } from './csv-rows.ts';
import { checkDelimiter, delimiterOf } from './delimiter.ts';
import { readGrid } from './grid.ts';
import type { Table, TableFile } from './table.ts';
import { textOf } from './text.ts';

const SAMPLE_CHARS = 256 * 1024;
const SEP_LINE = /^"?sep=([^\r\n"])"?[,;\t]*(\r\n?|\n)/i;

/** The text with Excel's `sep=` line blanked, which keeps the rows' numbers. */
async function* withoutSepLine(text: AsyncIterable<string>): AsyncGenerator<string> {
  let first = true;
  for await (const chunk of text) {
    yield first ? chunk.replace(SEP_LINE, '\n') : chunk;
    first = false;
  }
}

export async function readCsv(file: TableFile, encoding: string): Promise<Table> {
  const { reading, path } = file;
  let head = '';
  for await (const chunk of textOf(path, encoding)) {
    head += chunk;
    if (head.length <= SAMPLE_CHARS) continue;
    // A line that is cut short would seem to have too few cells.
    head = head.slice(0, Math.max(head.lastIndexOf('\n'), head.lastIndexOf('\r')) + 1) || head;
    break;
  }
  const stated = reading.delimiter || SEP_LINE.exec(head)?.[1];
  reading.delimiter = stated ? checkDelimiter(stated) : await delimiterOf(head, file);
  return readGrid(csvRows(withoutSepLine(textOf(path, encoding)), reading.delimiter), file);
}
