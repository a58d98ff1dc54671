import pg from 'pg';

/**
 * PostgreSQL's text cannot hold NUL or half a surrogate pair, and users' files and models' answers have both.
 * So every string is escaped on its way in and restored on its way out, here in the driver, where no query can
 * forget to. The escape is U+FFFF, a noncharacter, followed by four hex digits.
 */
// oxlint-disable-next-line no-control-regex
const UNSTORABLE = /[\0\uFFFF\p{Surrogate}]/gu;
const ESCAPE = /\uFFFF([0-9a-f]{4})/g;

export function escapeText(text: string): string {
  if (text.isWellFormed() && !text.includes('\0') && !text.includes('\uFFFF')) return text;
  return text.replace(UNSTORABLE, (unit) => `\uFFFF${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function restoreText(text: string): string {
  if (!text.includes('\uFFFF')) return text;
  return text.replace(ESCAPE, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  return Array.isArray(value) ? value.map((item) => mapStrings(item, change)) : value;
}

const { TEXT, JSON: JSON_TYPE, JSONB, INT8, NUMERIC } = pg.types.builtins;
const TEXT_ARRAY = 1009 as typeof TEXT;

const parseJson = (text: string): unknown =>
  JSON.parse(text.includes('\uFFFF') ? text.replace(ESCAPE, String.raw`\u$1`) : text);
const parseArray = pg.types.getTypeParser(TEXT_ARRAY) as (text: string) => unknown;

const types = new pg.TypeOverrides();
types.setTypeParser(TEXT, restoreText);
types.setTypeParser(TEXT_ARRAY, (text) => mapStrings(parseArray(text), restoreText));
types.setTypeParser(JSON_TYPE, parseJson);
types.setTypeParser(JSONB, parseJson);
// Counts, sums and sequence numbers, all far below 2^53.
types.setTypeParser(INT8, Number);
types.setTypeParser(NUMERIC, Number);

/** Store documents in `json` columns: `jsonb` refuses the `\u0000` that JSON.stringify writes. */
export class LosslessClient extends pg.Client {
  constructor(config: pg.ClientConfig) {
    super({ ...config, types });
  }

  override query(query: unknown, values?: unknown, callback?: unknown): never {
    return super.query(query as string, mapStrings(values, escapeText) as never, callback as never) as never;
  }
}
