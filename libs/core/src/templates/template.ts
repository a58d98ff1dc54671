import { columnHint } from '../datasets/columns.ts';
import type { CellReader, NamedShape } from '../datasets/dataset.ts';
import { badInput, quoted } from '../errors.ts';

const BRACES = /\{\{([^{}]+)\}\}|\{([^{}]+)\}/g;

/** What someone would write meaning a column, as against JSON, code or a number in braces. */
const NAME_LIKE = /^ *[\p{L}_][\p{L}\p{M}\p{N}_ .-]*$/u;

const loosely = (name: string): string =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replaceAll(/[\s_]+/g, '');

/** The column that a name spells, case and spacing aside. */
function columnLike(name: string, columns: readonly string[]): string | undefined {
  return columns.includes(name) ? name : columns.find((column) => loosely(column) === loosely(name));
}

function looksLikeColumn(name: string, columns: readonly string[]): boolean {
  return NAME_LIKE.test(name) || columnLike(name, columns) !== undefined;
}

/**
 * Fills `{column}` placeholders in one pass, so that nothing in a value is ever read as a placeholder.
 * `{{name}}` gives the literal `{name}`, and all other braces are text.
 */
export function fillTemplate(template: string, columns: readonly string[], cell: CellReader): string {
  return template.replace(BRACES, (whole, doubled: string | undefined, single: string) => {
    if (doubled === undefined) return columns.includes(single) ? cell(single) : whole;
    return looksLikeColumn(doubled, columns) ? `{${doubled}}` : whole;
  });
}

/** The columns that a template's placeholders name. */
export function columnsIn(template: string, columns: readonly string[]): string[] {
  const names = [...template.matchAll(BRACES)].map((match) => match[2] ?? '');
  return [...new Set(names)].filter((name) => columns.includes(name));
}

/** Refuses the slips that would send a placeholder to a model unfilled. `what` begins the message. */
export function checkTemplate(what: string, template: string, dataset: NamedShape): void {
  const { columns } = dataset;
  const hasPlaceholder = columnsIn(template, columns).length > 0;
  for (const [whole, doubled, single] of template.matchAll(BRACES)) {
    if (single !== undefined && !columns.includes(single) && looksLikeColumn(single, columns)) {
      throw badInput(
        `${what} has ${quoted(whole)}, which is not a column of ${quoted(dataset.name)}. ` +
          `${columnHint(single, columns)} For literal braces, write ${quoted(`{${whole}}`)}.`,
      );
    }
    const meant = doubled === undefined || hasPlaceholder ? undefined : columnLike(doubled, columns);
    if (meant !== undefined) {
      throw badInput(
        `${what} has ${quoted(whole)} and no placeholder. Double braces are literal text: ` +
          `write ${quoted(`{${meant}}`)} to fill in the column.`,
      );
    }
  }
}
