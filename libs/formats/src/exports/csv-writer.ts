import papa, { type UnparseConfig } from 'papaparse';

export type CsvValue = string | number | boolean | null | undefined;

/** Without it, Excel reads the file in the computer's own code page. */
export const BOM = '\uFEFF';

const NUMBER = String.raw`[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$`;

/** Any delimiter that a reader may guess. */
const AMBIGUOUS = /[;|\t]|^sep=/i;

const OPTIONS: UnparseConfig = {
  quotes: (value: CsvValue) => typeof value === 'string' && AMBIGUOUS.test(value),
  // The library's own pattern misses a formula after a space, and marks the text `-4`.
  escapeFormulae: new RegExp(String.raw`^(?!${NUMBER})([\t\r]|[\s\p{Cc}]*[=+\-@＝＋－＠])`, 'iu'),
};

export const csvLines = (rows: CsvValue[][]): string => `${papa.unparse(rows, OPTIONS)}\r\n`;
