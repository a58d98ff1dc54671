import type { Readable } from 'node:stream';
import type { DatasetShape, Turn } from '#core/datasets/dataset';
import { ATTACHMENTS_KEY, TURNS_KEY } from '../tables/table.ts';
import { BOM, csvLines } from './csv-writer.ts';

export interface ExportedFile {
  id: string;
  name: string;
  sha256: string;
}

export interface ExportedEntry {
  cells: string[];
  turns: Turn[];
  attachments: ExportedFile[];
}

export interface ExportedDataset {
  shape: DatasetShape;
  /** Whether any entry has them. */
  has: () => Promise<{ turns: boolean; attachments: boolean }>;
  pages: AsyncIterable<ExportedEntry[]>;
  read: (file: ExportedFile) => Promise<Readable>;
}

/** Outside a ZIP, an attachment is a document of the Assay that exported it. */
const byId = ({ id, name }: ExportedFile): object => ({ id, name });

export async function* datasetAsJsonl(
  { shape: { columns }, pages }: ExportedDataset,
  describe: (file: ExportedFile) => object = byId,
): AsyncGenerator<string> {
  const keys = columns.map((column) => JSON.stringify(column));
  const turnsKey = columns.includes('turns') ? TURNS_KEY : 'turns';
  // Written as text, since an object would put the columns whose names are numbers first.
  function lineOf({ cells, turns, attachments }: ExportedEntry): string {
    const members = keys.map((key, at) => `${key}:${JSON.stringify(cells[at] ?? '')}`);
    if (turns.length > 0) members.push(`"${turnsKey}":${JSON.stringify(turns)}`);
    if (attachments.length > 0)
      members.push(`"${ATTACHMENTS_KEY}":${JSON.stringify(attachments.map(describe))}`);
    return `{${members.join()}}\n`;
  }
  for await (const page of pages) yield page.map(lineOf).join('');
}

export async function* datasetAsCsv({
  shape: { columns },
  pages,
  ...dataset
}: ExportedDataset): AsyncGenerator<string> {
  const has = await dataset.has();
  const listed = (items: object[]): string => (items.length > 0 ? JSON.stringify(items) : '');
  const lineOf = (cells: string[], turns: string, attachments: string): string[] => [
    ...cells,
    ...(has.turns ? [turns] : []),
    ...(has.attachments ? [attachments] : []),
  ];
  yield BOM + csvLines([lineOf(columns, TURNS_KEY, ATTACHMENTS_KEY)]);
  for await (const page of pages) {
    const lines = page.map(({ cells, turns, attachments }) =>
      lineOf(
        columns.map((_, at) => cells[at] ?? ''),
        listed(turns),
        listed(attachments.map(byId)),
      ),
    );
    yield csvLines(lines);
  }
}
