import { type Options, stringify } from 'csv-stringify/sync';

export type CsvValue = string | number | boolean | null | undefined;

/** Without it, Excel reads the file in the computer's own code page. */
export const BOM = '\uFEFF';

const FORMULA = /^[\t\r]|^[\s\p{Cc}]*[=+\-@＝＋－＠]/u;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

const OPTIONS: Options = {
  record_delimiter: 'windows',
  // Any delimiter that a reader may guess.
  quoted_match: /[;|\t\r\n]|^ |^sep=/i,
  cast: {
    boolean: String,
    // The library's `escape_formulas` misses a formula after a space, and marks the text `-4`.
    string: (text) => (FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text),
  },
};

export const csvLines = (rows: CsvValue[][]): string => stringify(rows, OPTIONS);
