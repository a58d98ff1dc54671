/** A file's rows, read and checked, as they wait on disk for the database. */
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { DatasetShape, Turn } from '#core/datasets/dataset';
import type { Attachment } from '../archives/attachment-list.ts';
import type { Reading } from './table.ts';

/** `attachments` are indexes in the spool's own list. */
export type SpooledRow = [cells: string[], turns: Turn[], attachments: number[]];

export interface SpoolRequest {
  /** Holds the file as `source`, and takes the spool. */
  folder: string;
  name: string;
  reading: Reading;
  /** Checks every row, and keeps none. */
  preview: boolean;
}

export interface Spool {
  folder: string;
  reading: Reading;
  warnings: string[];
  columns: string[];
  /** Where the file states its columns' roles. */
  shape: DatasetShape | undefined;
  rowCount: number;
  firstRows: string[][];
  attachments: Attachment[];
  attachmentNames: string[];
  batches: number;
}

export const sourcePath = (folder: string): string => join(folder, 'source');
export const attachmentPath = (folder: string, index: number): string => join(folder, `attachment-${index}`);
const batchPath = (folder: string, index: number): string => join(folder, `rows-${index}`);

export function writeBatch(folder: string, index: number, rows: SpooledRow[]): Promise<void> {
  return writeFile(batchPath(folder, index), JSON.stringify(rows));
}

export async function* readBatches({ folder, batches }: Spool): AsyncGenerator<SpooledRow[]> {
  for (let index = 0; index < batches; index++) {
    yield JSON.parse(await readFile(batchPath(folder, index), 'utf8')) as SpooledRow[];
  }
}
