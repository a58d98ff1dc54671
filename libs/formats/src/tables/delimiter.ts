import { AssayError, badInput, quoted } from '#core/errors';
import { csvRows, NO_DELIMITER } from './csv-rows.ts';
import { fromRow, sampleOf, unclearHeader } from './grid.ts';
import { findHeader, type GridRow, isFilled } from './header.ts';
import type { TableFile } from './table.ts';

/** Of two that fit a file equally, the earlier wins. */
const DELIMITERS = ['\t', ',', ';', '|'];

/** How the start of a file looks when split at one delimiter. */
interface Trial {
  delimiter: string;
  sample: GridRow[];
  /** Null where the header is unclear. */
  header: number | null;
  width: number;
  /** The share of rows, from the header down, that are as wide as it. */
  fit: number;
}

async function trial(head: string, delimiter: string, headerRow: number | null | undefined): Promise<Trial> {
  const sample: GridRow[] = [];
  // Line by line, so that the rows above a fault are not lost with it.
  const rows = fromRow(csvRows(head.split(/(?<=\n)/), delimiter), headerRow ?? 1);
  await sampleOf(rows, sample).catch((error: unknown) => {
    if (!(error instanceof AssayError)) throw error;
  });
  await rows.return(undefined);
  const header = headerRow ? 0 : findHeader(sample);
  const table = sample.slice(header ?? 0);
  const width = table[0]?.cells.length ?? 0;
  const fitting = table.filter(
    ({ cells }) => cells.length === width || (cells.length > width && !cells.slice(width).some(isFilled)),
  );
  const fit = fitting.length / Math.max(1, table.length);
  return { delimiter, sample, header, width, fit };
}

export async function delimiterOf(head: string, { reading, warnings }: TableFile): Promise<string> {
  const trials: Trial[] = [];
  for (const delimiter of DELIMITERS) {
    if (head.includes(delimiter)) trials.push(await trial(head, delimiter, reading.headerRow));
  }
  const [best, ...others] = trials
    .filter(({ width }) => width > 1)
    .toSorted((a, b) => b.fit - a.fit || b.width - a.width);
  if (!best) {
    const unclear = trials.find(({ header }) => header === null);
    if (unclear) throw unclearHeader(unclear.sample);
    if (trials.some(({ sample }) => sample.some(({ cells }) => cells.length > 1))) {
      warnings.push('The header has no delimiter, so each line is read whole, as one column.');
    }
    return NO_DELIMITER;
  }
  const mark = best.delimiter;
  const rival = others.find(({ fit, width }) => fit === best.fit && width === best.width);
  if (rival && mark !== '\t') {
    throw badInput(
      `The rows split as well at ${quoted(mark)} as at ${quoted(rival.delimiter)}. Give the \`delimiter\`.`,
    );
  }
  const [header, ...rows] = best.sample.slice(best.header ?? 0);
  if (rows.filter(({ cells }) => cells.length === 1).length > rows.length / 2) {
    throw badInput(
      `Row ${header?.number} splits at ${quoted(mark)}, and most rows below it do not. If each line is one prompt, add a ` +
        `first line that says \`prompt\`, or give \`delimiter: "${NO_DELIMITER}"\`. Otherwise give \`delimiter: ${quoted(mark)}\`.`,
    );
  }
  return header && isSpaced(header, rows) ? `${mark} ` : mark;
}

/** A space belongs to the delimiter, as in `a, b`, where the whole header and most other cells have it. */
function isSpaced(header: GridRow, rows: GridRow[]): boolean {
  const spaces = ({ cells }: GridRow): boolean[] =>
    cells
      .slice(1)
      .filter(isFilled)
      .map((cell) => cell.startsWith(' '));
  const below = rows.flatMap(spaces);
  return spaces(header).every(Boolean) && below.filter(Boolean).length > below.length / 2;
}

export function checkDelimiter(given: string): string {
  const delimiter = /^(\\t|tab)$/i.test(given) ? '\t' : given;
  if (delimiter === NO_DELIMITER || /^[^"\r\n] ?$/u.test(delimiter.toWellFormed())) return delimiter;
  throw badInput(
    `${quoted(given)} cannot be the delimiter. Give one character other than a quote, or "${NO_DELIMITER}".`,
  );
}
