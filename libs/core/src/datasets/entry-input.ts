import { badInput, quoted } from '../errors.ts';
import { formatCount, LIMITS, overLimit } from '../limits.ts';
import { checkColumnNames } from './columns.ts';
import type { DatasetShape, EntryContent } from './dataset.ts';

/** An entry as a caller gives it. What is left out stays as it was. */
export interface EntryChanges {
  prompt?: string | null;
  expected?: string | null;
  cells?: { column: string; value: string }[] | null;
}

export const EMPTY_SHAPE: DatasetShape = { columns: [], promptColumn: null, expectedColumn: null };
export const EMPTY_ENTRY: EntryContent = { cells: [], attachmentIds: [], turns: [] };

/** The shape with the columns that these entries bring added at its end. */
export function widenShape(shape: DatasetShape, entries: readonly EntryChanges[]): DatasetShape {
  const columns = new Set(shape.columns);
  let { promptColumn, expectedColumn } = shape;
  for (const entry of entries) {
    if (typeof entry.prompt === 'string') columns.add((promptColumn ??= 'prompt'));
    if (typeof entry.expected === 'string') columns.add((expectedColumn ??= 'expected'));
    for (const { column } of entry.cells ?? []) columns.add(column);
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
  for (const { column, value } of changes.cells ?? []) give(column, value);
  return { ...entry, cells: shape.columns.map((column, at) => given.get(column) ?? entry.cells[at] ?? '') };
}

/** Holds a row to the stated limits. `row` counts from 1. */
export function checkRow(columns: readonly string[], cells: readonly string[], row: number): void {
  if (row > LIMITS.rows) throw overLimit('The dataset', LIMITS.rows, 'rows');
  const long = cells.findIndex(
    (cell) => cell.length > LIMITS.cellBytes / 3 && Buffer.byteLength(cell) > LIMITS.cellBytes,
  );
  if (long < 0) return;
  const place = `The cell in row ${formatCount(row)}, column ${quoted(columns[long] ?? '')}`;
  throw overLimit(place, LIMITS.cellBytes, 'bytes');
}
