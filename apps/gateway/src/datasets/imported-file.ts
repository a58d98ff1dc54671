import type { DatasetShape, EntryContent } from '#core/datasets/dataset';
import { shapeOfFile } from '#core/datasets/file-shape';
import { readBatches, type Spool } from '#formats/tables/spool';
import type { ImportSourceInput } from './import.types.ts';

/** A file that has been read and checked, with its attachments stored. */
export interface ImportedFile {
  spool: Spool;
  source: ImportSourceInput;
  /** For each of the spool's attachments. */
  documentIds: string[];
}

/** `present` is the dataset that the file goes into, whose roles it keeps. */
export function shapeOf(
  { spool, source }: Omit<ImportedFile, 'documentIds'>,
  present?: DatasetShape,
): DatasetShape {
  const chosen = typeof (source.promptColumn ?? source.expectedColumn) === 'string';
  // Null asks for the file's own role, where leaving it out keeps the dataset's.
  const kept = present && {
    columns: present.columns,
    promptColumn: source.promptColumn === null ? null : present.promptColumn,
    expectedColumn: source.expectedColumn === null ? null : present.expectedColumn,
  };
  const shape = shapeOfFile('The file', spool.columns, source, spool.shape ?? kept);
  // An export also states that a column has no role, whatever it is called.
  return spool.shape && !chosen ? { ...spool.shape, columns: shape.columns } : shape;
}

/** `sources` gives, for each of the dataset's columns, the file's. */
export async function* entriesIn(
  { spool, documentIds }: ImportedFile,
  sources?: number[],
): AsyncGenerator<EntryContent> {
  for await (const batch of readBatches(spool)) {
    for (const [cells, turns, attachments] of batch) {
      yield {
        cells: sources?.map((at) => cells[at] ?? '') ?? cells,
        turns,
        attachmentIds: attachments.map((index) => documentIds[index] ?? ''),
      };
    }
  }
}
