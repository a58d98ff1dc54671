import { badInput, quoted } from '../errors.ts';
import { formatCount, LIMITS, overLimit } from '../limits.ts';
import { checkColumnNames } from './columns.ts';
import { type DatasetShape, type EntryContent, textsOf, type Turn } from './dataset.ts';

/** An entry as a caller gives it. What is left out stays as it was. */
export interface EntryChanges {
  prompt?: string | null;
  expected?: string | null;
  cells?: { column: string; value: string }[] | null;
  attachmentIds?: string[] | null;
  turns?: Turn[] | null;
}

/** A row is held in memory whole, so all its cells together have a limit too. */
export const ROW_BYTES = 16 * LIMITS.cellBytes;

export const EMPTY_SHAPE: DatasetShape = { columns: [], promptColumn: null, expectedColumn: null };
export const EMPTY_ENTRY: EntryContent = { cells: [], attachmentIds: [], turns: [] };

/** The shape with the columns that these entries bring added at its end. */
export function widenShape(shape: DatasetShape, entries: readonly EntryChanges[]): DatasetShape {
  const columns = new Set(shape.columns);
  let { promptColumn, expectedColumn } = shape;
  for (const entry of entries) {
    if (typeof entry.prompt === 'string') columns.add((promptColumn ??= 'prompt'));
    if (typeof entry.expected === 'string') columns.add((expectedColumn ??= 'expected'));
    for (const { column } of entry.cells ?? []) columns.add(column.trim());
  }
  checkColumnNames([...columns]);
  return { columns: [...columns], promptColumn, expectedColumn };
}

/** Applies changes to an entry of a shape that `widenShape` has made room in. */
export function changeEntry(shape: DatasetShape, entry: EntryContent, changes: EntryChanges): EntryContent {
  const given = new Map<string, string>();
  const give = (column: string | null, value: string | null | undefined): void => {
    if (column === null || value === undefined) return;
    if (given.has(column) && given.get(column) !== (value ?? '')) {
      throw badInput(`An entry gives two values for the column ${quoted(column)}. Give one.`);
    }
    given.set(column, value ?? '');
  };
  give(shape.promptColumn, changes.prompt);
  give(shape.expectedColumn, changes.expected);
  for (const { column, value } of changes.cells ?? []) give(column.trim(), value);
  const { attachmentIds = entry.attachmentIds, turns = entry.turns } = changes;
  return {
    cells: shape.columns.map((column, at) => given.get(column) ?? entry.cells[at] ?? ''),
    attachmentIds: attachmentIds ?? [],
    turns: turns ?? [],
  };
}

const isOver = (text: string, bytes: number): boolean =>
  text.length > bytes / 3 && Buffer.byteLength(text) > bytes;

/** Holds an entry to the stated limits. `row` is what a message calls it. */
export function checkEntrySize(
  columns: readonly string[],
  { cells, turns }: Pick<EntryContent, 'cells' | 'turns'>,
  row: number,
): void {
  const texts = textsOf({ cells, turns });
  const long = texts.findIndex((text) => isOver(text, LIMITS.cellBytes));
  if (long >= 0) {
    const place =
      long < cells.length ? `column ${quoted(columns[long] ?? '')}` : `turn ${long - cells.length + 1}`;
    throw overLimit(`The cell in row ${formatCount(row)}, ${place}`, LIMITS.cellBytes, 'bytes');
  }
  const chars = texts.reduce((sum, text) => sum + text.length, 0);
  if (chars > ROW_BYTES / 3 && isOver(texts.join(''), ROW_BYTES)) {
    throw overLimit(`Row ${formatCount(row)}`, ROW_BYTES, 'bytes');
  }
}

export function checkEntryCount(count: number): void {
  if (count > LIMITS.rows) throw overLimit('The dataset', LIMITS.rows, 'rows');
}
