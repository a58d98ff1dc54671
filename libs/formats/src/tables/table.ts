import type { Turn } from '#core/datasets/dataset';
import { type AssayError, badInput } from '#core/errors';
import { formatCount } from '#core/limits';

export type TableFormat = 'CSV' | 'JSON' | 'XLSX' | 'ZIP';

/** No column's name has a brace, so these two can stand beside any. */
export const TURNS_KEY = '{turns}';
export const ATTACHMENTS_KEY = '{attachments}';

/** How a file is read. A caller may give any of it, and the rest comes from the file. */
export interface Reading {
  format?: TableFormat | null;
  encoding?: string | null;
  delimiter?: string | null;
  sheet?: string | null;
  /** From 1, as a spreadsheet numbers it. */
  headerRow?: number | null;
  /** The first and last rows of entries, numbered the same way. */
  firstRow?: number | null;
  lastRow?: number | null;
}

export interface TableFile {
  path: string;
  name: string;
  /** A folder for temporary files. */
  scratch: string;
  /** Whether a column called `attachments` names files, rather than holding text. */
  namesFiles: boolean;
  /** A reader adds to these two as it learns. */
  reading: Reading;
  warnings: string[];
}

export interface Row {
  /** Where it is in the file, for messages. */
  number: number;
  /** In column order. Those that are missing at the end are empty. */
  cells: string[];
  turns: Turn[];
  /** What it says of its files, as written. */
  attachments: string;
}

/** A file's rows as text. Reading `rows` to the end, or stopping early, releases the file. */
export interface Table {
  /** Complete once `rows` has been read. */
  columns: string[];
  rows: AsyncIterable<Row>;
}

export function badRow(row: number, cause: string): AssayError {
  return badInput(`Row ${formatCount(row)} of the file cannot be read: ${cause}.`);
}

export function isAttachmentsColumn(name: string, { namesFiles }: TableFile): boolean {
  return name === ATTACHMENTS_KEY || (namesFiles && name.toLowerCase() === 'attachments');
}
