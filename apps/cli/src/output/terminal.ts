import { stripVTControlCharacters, styleText } from 'node:util';
import stringWidth from 'string-width';
import { oneLine, printable } from './text.ts';

export type Style = Parameters<typeof styleText>[0];

/** Text that may be anyone's, to be laid out in columns. */
export interface Table {
  columns: { title: string; numeric?: boolean }[];
  rows: string[][];
}

/** Whether a person is watching this stream. */
export const isTerminal = (stream: NodeJS.WriteStream): boolean =>
  stream.isTTY && !process.env.CI && process.env.TERM !== 'dumb';

export const terminalWidth = (): number => (isTerminal(process.stdout) && process.stdout.columns) || Infinity;

/** CI runners take `::name::` and `##[name]` in a log as commands. */
const inert = (text: string): string => text.replace(/^(\s*:)(?=:)|(##)(?=\[)/gm, '$1$2 ');

export const styled = (style: Style, text: string): string => styleText(style, inert(printable(text)));

/** Prints what `styled` and `layOut` have made safe. Results go to standard output. */
export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

/** Everything else goes to standard error. */
export function warn(text: string): void {
  process.stderr.write(`${inert(printable(text))}\n`);
}

export function widthOf(lines: string[]): number {
  return Math.max(0, ...lines.map((line) => stringWidth(stripVTControlCharacters(line))));
}

export function layOut({ columns, rows }: Table): string[] {
  const lines = [columns.map(({ title }) => title), ...rows].map((cells) =>
    cells.map((cell) => oneLine(cell)),
  );
  const widths = columns.map((_, at) => widthOf(lines.map((cells) => cells[at] ?? '')));
  return lines.map((cells, line) => {
    const padded = cells.map((cell, at) => {
      const room = ' '.repeat((widths[at] ?? 0) - stringWidth(cell));
      return columns[at]?.numeric ? room + cell : cell + room;
    });
    return styled(line === 0 ? 'dim' : [], padded.join('  ').trimEnd());
  });
}

/** A paragraph broken between words to fit the terminal, with later lines set in by `indent`. */
export function wrapped(text: string, indent = 0): string {
  const width = Math.max(20, Math.min(terminalWidth(), 110) - indent - 1);
  if (terminalWidth() === Infinity) return oneLine(text);
  const lines = oneLine(text).match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, 'gu')) ?? [];
  return lines.join(`\n${' '.repeat(indent)}`);
}

const LABEL_WIDTH = 12;

/** One labelled line of a preview or a status. */
export function fact(label: string, text: string): string {
  return styled('dim', label.padEnd(LABEL_WIDTH)) + styled([], wrapped(text, LABEL_WIDTH));
}
