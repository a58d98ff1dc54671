/** A dataset version's columns, and the two of them that have a role. */
export interface DatasetShape {
  columns: string[];
  promptColumn: string | null;
  expectedColumn: string | null;
}

export interface NamedShape extends DatasetShape {
  name: string;
}

/** A message that came before an entry's prompt. */
export interface Turn {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

/** What an entry holds. Cells are in column order; an entry older than a column has no cell for it. */
export interface EntryContent {
  cells: string[];
  attachmentIds: string[];
  turns: Turn[];
}

/** All the text that an entry holds. */
export function textsOf({ cells, turns }: Pick<EntryContent, 'cells' | 'turns'>): string[] {
  return turns.length === 0 ? cells : [...cells, ...turns.map(({ content }) => content)];
}

/** Reads an entry's cells by column name. */
export type CellReader = (column: string) => string;

export function cellReader(shape: DatasetShape, entry: EntryContent): CellReader {
  return (column) => entry.cells[shape.columns.indexOf(column)] ?? '';
}
