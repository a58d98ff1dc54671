import { closest } from 'fastest-levenshtein';
import { badInput, quoted, quotedList } from '../errors.ts';
import { LIMITS, overLimit } from '../limits.ts';
import type { DatasetShape, NamedShape } from './dataset.ts';

export function checkColumnNames(columns: readonly string[]): void {
  if (columns.length > LIMITS.columns) throw overLimit('The dataset', LIMITS.columns, 'columns');
  for (const [index, name] of columns.entries()) {
    if (name.trim() === '') throw badInput(`Column ${index + 1} has no name. Give it one.`);
    if (/[{}]/.test(name)) {
      throw badInput(
        `Column ${quoted(name)} has a brace in its name, so no template could use it. Rename it.`,
      );
    }
    if (columns.indexOf(name) < index) throw badInput(`Two columns are named ${quoted(name)}. Rename one.`);
  }
}

/** Names the nearest column and lists them all, for a name that matches none. */
export function columnHint(name: string, columns: readonly string[]): string {
  if (columns.length === 0) return 'It has no columns.';
  const folded = columns.map((column) => column.toLowerCase());
  const nearest = columns[folded.indexOf(closest(name.slice(0, 200).trim().toLowerCase(), folded))] ?? '';
  return `Did you mean ${quoted(nearest)}? The columns are ${quotedList(columns)}.`;
}

export function requireColumn(dataset: NamedShape, column: string): void {
  if (dataset.columns.includes(column)) return;
  throw badInput(
    `${quoted(dataset.name)} has no column ${quoted(column)}. ${columnHint(column, dataset.columns)}`,
  );
}

export function checkRoles(dataset: NamedShape): void {
  const { promptColumn, expectedColumn } = dataset;
  for (const column of [promptColumn, expectedColumn]) if (column !== null) requireColumn(dataset, column);
  if (promptColumn !== null && promptColumn === expectedColumn) {
    throw badInput(
      `${quoted(promptColumn)} cannot be both the prompt and the expected answer. Choose two columns.`,
    );
  }
}

export interface ChosenRoles {
  promptColumn?: string | null;
  expectedColumn?: string | null;
}

/** Gives columns their roles: those chosen, else by the names `prompt` and `expected`. */
export function shapeOf(name: string, columns: string[], chosen: ChosenRoles = {}): DatasetShape {
  checkColumnNames(columns);
  const called = (role: string, among: string[]): string | undefined =>
    among.find((column) => column === role) ?? among.find((column) => column.toLowerCase() === role);
  const beside = (taken: string | null | undefined): string[] => columns.filter((column) => column !== taken);

  const expectedColumn = chosen.expectedColumn ?? called('expected', beside(chosen.promptColumn)) ?? null;
  const others = beside(expectedColumn);
  const promptColumn =
    chosen.promptColumn ?? called('prompt', others) ?? (others.length === 1 ? others[0] : null) ?? null;
  checkRoles({ name, columns, promptColumn, expectedColumn });
  return { columns, promptColumn, expectedColumn };
}
