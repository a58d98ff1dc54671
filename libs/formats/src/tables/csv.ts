import { pipeline, type Readable } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { badInput } from '#core/errors';
import { LIMITS, overLimit } from '#core/limits';
import type { Table } from './table.ts';

const CAUSES: Partial<Record<CsvError['code'], string>> = {
  CSV_QUOTE_NOT_CLOSED: 'a quote is opened and never closed',
  CSV_INVALID_CLOSING_QUOTE: 'a stray quote ends a cell early. Write a quote inside a quoted cell twice',
  INVALID_OPENING_QUOTE: 'a cell has a stray quote. Put the cell in quotes, and write the inner quote twice',
  CSV_RECORD_INCONSISTENT_FIELDS_LENGTH: 'it does not have as many cells as the header',
};

function explain(error: unknown): unknown {
  if (!(error instanceof CsvError)) return error;
  const row = `Row ${Number(error.records) + 1} of the file`;
  if (error.code === 'CSV_MAX_RECORD_SIZE') return overLimit(row, LIMITS.requestBytes, 'bytes');
  return badInput(`${row} cannot be read: ${CAUSES[error.code] ?? error.message}.`);
}

async function* recordsOf(bytes: Readable, delimiter: string): AsyncGenerator<string[], undefined> {
  const parser = parse({
    delimiter,
    bom: true,
    skip_empty_lines: true,
    max_record_size: LIMITS.requestBytes,
  });
  try {
    yield* pipeline(bytes, parser, () => {}) as AsyncIterable<string[]>;
  } catch (error) {
    throw explain(error);
  }
}

export async function readCsv(bytes: Readable, delimiter: string): Promise<Table> {
  const rows = recordsOf(bytes, delimiter);
  const { value: header } = await rows.next();
  if (!header) throw badInput('The file is empty. It needs a header row, then a row for each entry.');
  return { columns: header.map((name) => name.trim()), rows };
}
