/** Finds a table's header among its first rows, below any title. */

/** A row of a CSV file or a sheet that is not blank. */
export interface GridRow {
  number: number;
  cells: string[];
}

/** A spreadsheet's widest row. */
export const MOST_CELLS = 16_384;

const MOST_TITLE_ROWS = 12;
const COMMON_NAME = /^(prompt|expected|question|answer|input|output|query|instruction|text|id)s?$/i;

export const isFilled = (cell: string): boolean => cell.trim() !== '';
const filledIn = ({ cells }: GridRow): string[] => cells.filter(isFilled);
export const hasCommonName = (row: GridRow): boolean =>
  row.cells.some((cell) => COMMON_NAME.test(cell.trim()));

/** Names are short, and are neither numbers nor sentences. */
function looksLikeNames(row: GridRow): boolean {
  return filledIn(row).every(
    (cell) => /^\D.{0,40}$/.test(cell.trim()) && !/[.!?]$|(\S+\s+){4}/.test(cell.trim()),
  );
}

/**
 * The header's index in `rows`, or null where there is no telling a title above a table from the header of one
 * column whose texts hold the delimiter.
 */
export function findHeader(rows: readonly GridRow[]): number | null {
  const [first] = rows;
  if (!first) return 0;
  const widths = rows.map((row) => filledIn(row).length);
  const followsGap = (at: number): boolean =>
    (rows[at]?.number ?? 0) > (rows[at - 1]?.number ?? Infinity) + 1;
  // A gap above every row sets none apart.
  const setApart = (at: number): boolean => followsGap(at) && !followsGap(at + 1);
  const titleOnly = (at: number): boolean => widths.slice(0, at).every((width) => width === 1);
  if (hasCommonName(first) && (widths[0] !== 1 || !rows[1] || !isNamedTable(rows[1]))) return 0;

  for (const [at, row] of rows.slice(0, MOST_TITLE_ROWS).entries()) {
    const below = rows.slice(at + 1);
    const fits = below.filter(({ cells }) => cells.length === row.cells.length).length >= below.length * 0.9;
    if (at === 0 || below.length === 0) continue;
    const wider = widths.slice(0, at).every((width) => width < (widths[at] ?? 0));
    const prose = row.cells.some((cell, column) => column > 0 && /^ \S/.test(cell));
    if (looksLikeNames(row) && hasCommonName(row) && (!prose || isNamedTable(row)) && (wider || setApart(at)))
      return at;
    if (!wider || !fits || (widths[at] ?? 0) < 2) continue;
    const sentence = /\S\s+\S/.test(filledIn(first)[0] ?? '');
    if (looksLikeNames(row) && !prose && (setApart(at) || (titleOnly(at) && sentence))) return at;
    // A spreadsheet pads a title to the table's width, which a file of bare lines never does.
    if (
      titleOnly(at) &&
      first.cells.length === row.cells.length &&
      (sentence || setApart(at) || looksLikeNames(row))
    )
      return at;
    if (titleOnly(at) && !prose) return null;
  }
  return 0;
}

function isNamedTable(row: GridRow): boolean {
  const names = filledIn(row);
  return names.length > 1 && names.every((name) => COMMON_NAME.test(name.trim()));
}
