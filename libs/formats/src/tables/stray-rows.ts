/** Rows that a spreadsheet puts around its entries. Any could be an entry, so they are asked about, never dropped. */
import { badInput } from '#core/errors';
import {
  type GridRow,
  hasCommonName,
  isFilled,
  isNamedTable,
  isUnderGroups,
  looksLikeNames,
} from './header.ts';

const TOTAL =
  /^((grand|sub)[ -]?)?(tota(ls?|le|al|ux)|sum(me|ma|a)?|average|mean|gesamt\p{L}*|razem|celkem|összesen|итого|всего|合計|合计|总计|합계)( général| result)?\s*:?$/iu;

const BLANK = /^-?$/;
const UNIT = /^[([].*[)\]]$/;
const WORD = /^(?!(n\/?a|nan|none|null)$)\p{L}/iu;

const isNumber = (cell = ''): boolean => /^[\s(\p{Sc}+−-]*\d[\d\s.,']*[\s%)\p{Sc}]*$/u.test(cell);
const isText = (cell = ''): boolean => isFilled(cell) && !isNumber(cell);

/** Refuses a last row that has nothing but numbers under numbers, and perhaps a label such as "Total". */
export function refuseTotals(last: GridRow, above: GridRow): void {
  const texts = last.cells.filter(isText);
  const sums = last.cells.filter((cell, at) => isNumber(cell) && !isText(above.cells[at]));
  const isLabelled =
    texts.length > 0 && texts.every((cell) => TOTAL.test(cell.trim())) && !isNumber(last.cells[0]);
  const isBare = texts.length === 0 && !isFilled(last.cells[0] ?? '') && isFilled(above.cells[0] ?? '');
  const isTotals = isLabelled ? sums.length > 0 : isBare && sums.length > 1;
  if (!isTotals) return;
  throw badInput(
    `Row ${last.number} looks like a row of totals. Delete it, or give \`lastRow: ${last.number - 1}\` to leave it out, ` +
      `or \`lastRow: ${last.number}\` if it is an entry.`,
  );
}

/** Whether a row has words over columns of numbers, and otherwise only blanks or names. */
function labelsNumbers(header: GridRow, row: GridRow, below: readonly GridRow[]): boolean {
  const holdsNumbers = (at: number): boolean => below.every(({ cells }) => isNumber(cells[at]));
  const cellAt = (at: number): string => row.cells[at]?.trim() ?? '';
  const columns = [...header.cells.keys()].filter((at) => isFilled(header.cells[at] ?? ''));
  const overNumbers = columns.filter(holdsNumbers).map(cellAt);
  const others = columns.filter((at) => !holdsNumbers(at));
  // Brackets show nothing in a column of lists or sums.
  const isBlankOrUnit = (at: number): boolean =>
    BLANK.test(cellAt(at)) ||
    (UNIT.test(cellAt(at)) && !below.some(({ cells }) => /^\s*[([]/.test(cells[at] ?? '')));
  if (below.length < 2 || !overNumbers.some(isText) || overNumbers.some(isNumber)) return false;
  if (others.length > 0 && others.every(isBlankOrUnit)) return true;
  return (
    below.length > 2 &&
    !hasCommonName(header) &&
    looksLikeNames(row) &&
    overNumbers.every((cell) => WORD.test(cell))
  );
}

/** Refuses a first row that looks like units, or like more of the header. */
export function refuseSecondHeader(header: GridRow, [row, ...below]: readonly GridRow[]): void {
  if (!row || below.length === 0 || row.cells.join() === header.cells.join()) return;
  const names = header.cells.map((cell) => cell.trim()).slice(0, row.cells.findLastIndex(isFilled) + 1);
  const spans = names.some((name, at) => at > 0 && (name === '' || name === names[at - 1]));
  const isGrouped = spans && new Set(names).size > 1 && !hasCommonName(header) && isUnderGroups(header, row);
  const isNamed = isNamedTable(row) && !names.some((name) => /^(prompt|question)$/i.test(name));
  if (!isGrouped && !isNamed && !labelsNumbers(header, row, below)) return;
  throw badInput(
    `Row ${row.number} looks like a second row of the header, or like units. Give \`headerRow: ${row.number}\` if it names ` +
      `the columns, \`firstRow: ${row.number + 1}\` to leave it out, or \`firstRow: ${row.number}\` if it is an entry.`,
  );
}
