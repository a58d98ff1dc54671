/** Finds a table's header among its first rows, below any title. */

/** A row of a CSV file or a sheet that is not blank. */
export interface GridRow {
  number: number;
  cells: string[];
}

/** A spreadsheet's widest row. */
export const MOST_CELLS = 16_384;

const MOST_TITLE_ROWS = 12;
const COMMON_NAME =
  /^(prompt|expected|question|answer|input|output|query|instruction|text|id|ask|gold|ideal|label|target|reference|response|context|category)s?$/i;

export const isFilled = (cell: string): boolean => cell.trim() !== '';
const filledIn = ({ cells }: GridRow): string[] => cells.filter(isFilled).map((cell) => cell.trim());
export const hasCommonName = (row: GridRow): boolean => filledIn(row).some((cell) => COMMON_NAME.test(cell));

/** Names are short, and are neither numbers nor sentences. */
export const looksLikeNames = (row: GridRow): boolean =>
  filledIn(row).every((cell) => /^\D.{0,40}$/.test(cell) && !/[.!?]$|(\S+\s+){4}/.test(cell));

/** A space after the delimiter makes it punctuation. */
const isProse = ({ cells }: GridRow): boolean => cells.some((cell, at) => at > 0 && /^ \S/.test(cell));

export function isNamedTable(row: GridRow): boolean {
  const names = filledIn(row);
  return names.length > 1 && names.every((name) => COMMON_NAME.test(name));
}

/** A row that may be the header, and how it stands among the others. */
interface Candidate {
  at: number;
  row: GridRow;
  below: GridRow[];
  /** The share of the rows below that have its columns and no more. */
  fit: number;
  /** Whether it has more cells than any row above. */
  wider: boolean;
  /** Whether each row above has one cell. */
  underLines: boolean;
  setApart: boolean;
}

function candidatesIn(rows: readonly GridRow[]): Candidate[] {
  const followsGap = (at: number): boolean => (rows[at]?.number ?? 0) > (rows[at - 1]?.number ?? 0) + 1;
  return rows.slice(1, Math.min(MOST_TITLE_ROWS, rows.length - 1)).map((row, index) => {
    const at = index + 1;
    const above = rows
      .slice(0, at)
      .map((line, place) => (place > 0 && isProse(line) ? 1 : filledIn(line).length));
    const below = rows.slice(at + 1);
    const width = row.cells.findLastIndex(isFilled) + 1;
    const fitting = below.filter(({ cells }) => cells.length >= width && !cells.slice(width).some(isFilled));
    return {
      at,
      row,
      below,
      fit: fitting.length / below.length,
      wider: Math.max(...above) < filledIn(row).length,
      underLines: Math.max(...above) === 1,
      // A gap above every row sets none apart.
      setApart: followsGap(at) && !followsGap(at + 1),
    };
  });
}

const hasWords = (row: GridRow): boolean => /\s/.test(filledIn(row).join(''));

/** A row that has one of the names that datasets usually give their columns. */
function isKnownHeader({ row, below, fit, wider, underLines, setApart }: Candidate, first: GridRow): boolean {
  if (!hasCommonName(row) || (isProse(row) && !isNamedTable(row))) return false;
  if (wider) return fit >= 0.9 || (fit >= 0.5 && looksLikeNames(row));
  if (hasCommonName(first)) return isProse(first) && !isProse(row) && isNamedTable(row);
  if (!looksLikeNames(row)) return false;
  if (setApart) return true;
  // A title over one column, or one that holds the delimiter.
  if (underLines) return hasWords(first) && !below.every(looksLikeNames);
  return isProse(first) && !isProse(row) && below.filter(isProse).length <= below.length / 2;
}

/** A row that only its shape makes a header. */
function isShapedHeader({ row, fit, wider, underLines, setApart }: Candidate, first: GridRow): boolean {
  if (!wider || fit < 0.9) return false;
  const named = looksLikeNames(row) && !isProse(row);
  // A spreadsheet pads a title to the table's width. A header with an unnamed first column starts further right.
  if (first.cells.length === row.cells.length && filledIn(first).length === 1) {
    if (first.cells.findIndex(isFilled) > row.cells.findIndex(isFilled)) return named && setApart;
    return named || (underLines && (setApart || hasWords(first)));
  }
  if (!named || hasCommonName(first)) return false;
  // One word in small letters is more likely a column's name than a title.
  return setApart || isProse(first) || (underLines && !/^\p{Ll}\S*$/u.test(filledIn(first).join('')));
}

/** pandas and R write their row numbers under no name, so the header is one cell short of the rows. */
const lacksFirstName = ({ cells: [corner = '', ...names] }: GridRow, next: GridRow): boolean =>
  !isFilled(corner) && names.every(isFilled) && /^\d+$/.test(next.cells[0] ?? '');

/** A row of group names has a gap or a repeat where a name spans columns, and the names below it all differ. */
export function isUnderGroups(upper: GridRow, lower: GridRow): boolean {
  const names = new Set(filledIn(lower));
  return (
    upper.cells.length >= names.size &&
    looksLikeNames(lower) &&
    !isProse(lower) &&
    names.size === lower.cells.findLastIndex(isFilled) + 1 &&
    new Set(filledIn(upper)).size < names.size
  );
}

/**
 * The header's index in `rows`, or null where there is no telling a title above a table from the header of one
 * column whose texts hold the delimiter.
 */
export function findHeader(rows: readonly GridRow[]): number | null {
  const [first, second, third] = rows;
  if (!first || !second) return 0;
  if (third && isNamedTable(second) && isUnderGroups(first, second)) return 1;
  if (hasCommonName(first) && filledIn(first).length > 1 && !isProse(first)) return 0;
  if (lacksFirstName(first, second)) return 0;
  const candidates = candidatesIn(rows);
  const header =
    candidates.find((one) => isKnownHeader(one, first)) ??
    candidates.find((one) => isShapedHeader(one, first));
  if (header) return header.at;
  const unclear = ({ row, fit, wider, underLines }: Candidate): boolean =>
    wider && underLines && fit >= 0.9 && !isProse(row);
  return !hasCommonName(first) && isFilled(first.cells[0] ?? '') && candidates.some(unclear) ? null : 0;
}
