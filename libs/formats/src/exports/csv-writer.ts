export type CsvValue = string | number | boolean | null | undefined;

/** Without it, Excel reads the file in the computer's own code page. */
export const BOM = '\uFEFF';

const FORMULA = /^[\t\r]|^[\s\p{Cc}]*[=+\-@＝＋－＠]/u;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Text that a spreadsheet would run gets a leading apostrophe. Any delimiter that a reader may guess is quoted. */
function fieldOf(value: CsvValue): string {
  if (typeof value !== 'string') return String(value ?? '');
  const text = FORMULA.test(value) && !NUMBER.test(value) ? `'${value}` : value;
  return /[",;|\t\r\n]|^ |^sep=/i.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function csvLine(values: readonly CsvValue[]): string {
  return `${values.map(fieldOf).join(',')}\r\n`;
}
