import { badInput, quoted, quotedList } from '../errors.ts';
import { checkRoles, type ChosenRoles, shapeOf } from './columns.ts';
import type { DatasetShape, NamedShape } from './dataset.ts';

const ROLES = ['promptColumn', 'expectedColumn'] as const;

/** A file's shape. Roles that nobody chose are those of `known`, where it has the columns, and else go by name. */
export function shapeOfFile(
  name: string,
  columns: string[],
  chosen: ChosenRoles,
  known?: DatasetShape,
): DatasetShape {
  const taken = ROLES.map((role) => chosen[role]);
  const inherited = (column: string | null | undefined): string | undefined =>
    columns.find((one) => one === column && !taken.includes(one));
  return shapeOf(name, columns, {
    promptColumn: chosen.promptColumn ?? inherited(known?.promptColumn),
    expectedColumn: chosen.expectedColumn ?? inherited(known?.expectedColumn),
  });
}

/**
 * The shape of a dataset with a file's rows added, and for each of its columns the file's index, or -1. Columns
 * meet by name, and a role's column meets the file's column in that role.
 */
export function mergeShapes(
  dataset: NamedShape,
  file: DatasetShape,
): { shape: DatasetShape; sources: number[] } {
  const names = [...file.columns];
  const shape = { promptColumn: dataset.promptColumn, expectedColumn: dataset.expectedColumn };
  for (const role of ROLES) {
    const [own, theirs] = [dataset[role], file[role]];
    if (theirs === null || own === theirs) continue;
    if (own === null) {
      if (!dataset.columns.includes(theirs)) shape[role] = theirs;
    } else if (!file.columns.includes(own) && !dataset.columns.includes(theirs)) {
      names[file.columns.indexOf(theirs)] = own;
    } else if (file.columns.includes(own)) {
      throw badInput(
        `The dataset's \`${role}\` is ${quoted(own)}, which the file has too. Leave \`${role}\` out.`,
      );
    }
  }
  const needed = dataset.promptColumn === null ? dataset.columns : [dataset.promptColumn];
  if (needed.length > 0 && !needed.some((column) => names.includes(column))) {
    throw badInput(
      `The file lacks ${quotedList(needed)} of ${quoted(dataset.name)}: it has ${quotedList(file.columns)}. Rename its columns to match.`,
    );
  }
  const { columns } = shapeOf(dataset.name, [...new Set([...dataset.columns, ...names])]);
  checkRoles({ ...shape, columns, name: dataset.name });
  return { shape: { ...shape, columns }, sources: columns.map((column) => names.indexOf(column)) };
}
