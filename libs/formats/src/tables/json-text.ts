/**
 * Finds where JSON values begin and end, and leaves their reading to JSON.parse. That alone would round long
 * numbers, reorder keys that are numbers and drop repeated ones, and it cannot stream an array.
 */
import { ROW_BYTES } from '#core/datasets/entry-input';
import { formatCount, overLimit } from '#core/limits';
import { badRow } from './table.ts';

const MOST_DEPTH = 100;

/** Room for a row of the greatest size, with escapes. */
const MOST_CHARS = 2 * ROW_BYTES;

export interface JsonRecord {
  /** Its line in JSONL, and its place in an array. */
  number: number;
  text: string;
}

const ENDS_PLAIN_TEXT = /["\\\r\n]/g;

/** The text of a valid JSON string. */
export const stringOf = (json: string): string =>
  json.includes('\\') ? (JSON.parse(json) as string) : json.slice(1, -1);

/** Follows strings and brackets. */
class Nesting {
  depth = 0;
  inString = false;
  private escaped = false;

  get atTop(): boolean {
    return this.depth <= 0 && !this.inString;
  }

  /** The next place, from `at`, whose character matters. Most of a file is plain text in strings. */
  next(text: string, at: number): number {
    if (!this.inString || this.escaped) return at;
    ENDS_PLAIN_TEXT.lastIndex = at;
    return ENDS_PLAIN_TEXT.test(text) ? ENDS_PLAIN_TEXT.lastIndex - 1 : text.length;
  }

  take(char: string): void {
    if (this.escaped) this.escaped = false;
    else if (char === '"') this.inString = !this.inString;
    else if (this.inString) this.escaped = char === '\\';
    else if (char === '{' || char === '[') this.depth++;
    else if (char === '}' || char === ']') this.depth--;
  }
}

/** The items of one array, or the values that follow one another in JSONL. They may be invalid. */
export async function* jsonRecords(text: AsyncIterable<string> | string[]): AsyncGenerator<JsonRecord> {
  const nesting = new Nesting();
  let layout: 'unknown' | 'array' | 'closed array' | 'lines' | 'values' = 'unknown';
  let [line, items, number, previous] = [1, 0, 0, ''];
  /** The part of the open record that came in earlier chunks. */
  let open: string | null = null;
  for await (const chunk of text) {
    let start = 0;
    for (let at = 0; at < chunk.length; at = nesting.next(chunk, at + 1)) {
      const char = chunk.charAt(at);
      const breaks = char === '\n' || char === '\r';
      if (breaks && (char === '\r' || previous !== '\r')) line++;
      previous = char;
      if (open === null) {
        if (/[\s,]/.test(char)) continue;
        if (layout === 'closed array')
          throw badRow(items + 1, 'it follows the end of the array. Each row must be an object');
        if (char === (layout === 'unknown' ? '[' : layout === 'array' ? ']' : '')) {
          layout = layout === 'array' ? 'closed array' : 'array';
          continue;
        }
        [open, start, number] = ['', at, layout === 'array' ? ++items : line];
      }
      nesting.take(char);
      if (nesting.depth > MOST_DEPTH)
        throw overLimit(`Row ${formatCount(number)}`, MOST_DEPTH, 'levels of nesting');
      // A broken line ends where it does, and does not swallow the next.
      const cut = breaks && (nesting.inString || layout === 'lines');
      if (!cut && !(nesting.atTop && /["}\],\r\n]/.test(char))) continue;
      yield { number, text: open + chunk.slice(start, char === ',' ? at : at + 1) };
      open = null;
      if (layout === 'unknown') layout = line === number ? 'lines' : 'values';
    }
    if (open !== null) open += chunk.slice(start);
    if (open && open.length > MOST_CHARS) throw overLimit(`Row ${formatCount(number)}`, ROW_BYTES, 'bytes');
  }
  if (open !== null) yield { number, text: open };
  if (layout === 'array')
    throw badRow(items + 1, 'the file ends before its array does. It may have been cut short');
}

/** The keys of a valid JSON object, in order, each with its value as it is written. */
export function membersOf(object: string): [key: string, json: string][] {
  const members: [string, string][] = [];
  const nesting = new Nesting();
  let [start, colon] = [1, 0];
  for (let at = 1; at < object.length; at = nesting.next(object, at + 1)) {
    const char = object.charAt(at);
    if (nesting.atTop && char === ':') colon = at;
    else if (nesting.atTop && (char === ',' || char === '}') && colon > start) {
      members.push([stringOf(object.slice(start, colon).trim()), object.slice(colon + 1, at).trim()]);
      start = at + 1;
    } else nesting.take(char);
  }
  return members;
}
