import { SaxesParser } from 'saxes';
import { ROW_BYTES } from '#core/datasets/entry-input';
import { badInput } from '#core/errors';
import { overLimit } from '#core/limits';
import type { ZipReader } from '../../archives/zip-reader.ts';

const MOST_DEPTH = 100;
const MOST_TAG_CHARS = ROW_BYTES;

/** Elements are named without their namespace's prefix. */
export interface XmlVisitor {
  open?(name: string, attributes: Record<string, string | undefined>, parent: string | undefined): void;
  text?(text: string, name: string | undefined, parent: string | undefined): void;
  close?(name: string): void;
}

/** Walks one part of a workbook, and pauses after each chunk so that its reader can hand on what it found. */
export async function* walkXml(zip: ZipReader, path: string, visitor: XmlVisitor): AsyncGenerator<void> {
  const parser = new SaxesParser();
  const stack: string[] = [];
  let unreported = 0;
  const onText = (text: string): void => visitor.text?.(text, stack.at(-1), stack.at(-2));
  parser.on('opentag', ({ name: full, attributes }) => {
    const name = full.slice(full.indexOf(':') + 1);
    visitor.open?.(name, attributes, stack.at(-1));
    if (stack.push(name) > MOST_DEPTH) throw overLimit('The workbook', MOST_DEPTH, 'levels of nesting');
    unreported = 0;
  });
  parser.on('closetag', () => {
    const name = stack.pop() ?? '';
    visitor.close?.(name);
  });
  parser.on('text', onText);
  parser.on('cdata', onText);
  parser.on('error', ({ message }) => {
    throw badInput(`The workbook is damaged at ${path}:${message} Save it again.`);
  });
  const decoder = new TextDecoder();
  for await (const chunk of zip.read(path)) {
    unreported += chunk.length;
    if (unreported > MOST_TAG_CHARS) throw overLimit('A text in the workbook', MOST_TAG_CHARS, 'bytes');
    parser.write(decoder.decode(chunk, { stream: true }));
    yield;
  }
  parser.close();
}

export async function readXml(zip: ZipReader, path: string, visitor: XmlVisitor): Promise<void> {
  const walk = walkXml(zip, path, visitor);
  while (!(await walk.next()).done);
}

/** Gathers a cell's text from its runs. */
export class CellText {
  private text = '';

  add(run: string): void {
    this.text += run;
    if (this.text.length > ROW_BYTES) throw overLimit('A text in the workbook', ROW_BYTES, 'bytes');
  }

  /** Excel writes a character that XML cannot hold as `_xHHHH_`. */
  take(): string {
    const { text } = this;
    this.text = '';
    return text.replace(/_x([0-9a-f]{4})_/gi, (_, hex: string) =>
      String.fromCharCode(Number.parseInt(hex, 16)),
    );
  }
}

/** Whether this is a string's own text, and not the reading that Japanese Excel adds to it. */
export const isRun = (name: string | undefined, parent: string | undefined): boolean =>
  name === 't' && parent !== 'rPh';
