import { isObject, parseExactly } from '../json/fields.ts';

export interface ExpectedCall {
  name: string;
  /** Undefined: any will do. */
  arguments: unknown;
}

const NAMES = /^[\w.-]+(?:[ \t]*[,\r\n]\s*[\w.-]+)*$/;

function callOf(item: unknown): ExpectedCall | null {
  if (typeof item === 'string') return { name: item, arguments: undefined };
  if (!isObject(item)) return null;
  const call = isObject(item.function) ? item.function : item;
  const name = call.name ?? call.tool;
  const stated = call.arguments ?? call.args ?? call.input ?? call.parameters;
  const given = typeof stated === 'string' ? parseExactly(stated) : stated;
  // Arguments under a key that is not read would go unchecked.
  const hasUnread = Object.keys(call).some((key) => !['name', 'tool', 'id', 'type'].includes(key));
  const readable = stated === undefined ? !hasUnread : isObject(given);
  return typeof name === 'string' && readable ? { name, arguments: given } : null;
}

/** The calls that a cell lists, as JSON or as bare names, or null where it is neither. */
export function expectedCalls(cell: string): ExpectedCall[] | null {
  const text = cell.trim();
  if (/^(?:none|null)$/i.test(text)) return [];
  const parsed = parseExactly(text) ?? (NAMES.test(text) ? text.split(/[\s,]+/) : null);
  const calls = (Array.isArray(parsed) ? parsed : [parsed]).map(callOf);
  return calls.every((call) => call !== null) ? calls : null;
}
