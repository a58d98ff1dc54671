import { quoted } from '../errors.ts';
import { CallError } from '../models/call-error.ts';

const { rawJSON } = JSON as unknown as { rawJSON: (source: string) => unknown };

/** Numbers keep their digits, which a double may not hold. */
const keepNumbers = (_key: string, value: unknown, { source = '' } = {}): unknown =>
  typeof value === 'number' ? rawJSON(source) : value;

function childOf(value: unknown, step: string): unknown {
  const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
  const has =
    typeof value === 'object' && value !== null && Object.prototype.propertyIsEnumerable.call(value, key);
  return has ? (value as Record<string, unknown>)[key] : undefined;
}

/** What a JSON Pointer names in an HTTP agent's reply, as text. With an empty pointer, the reply may be plain text. */
export function readAnswer(reply: string, pointer: string): string {
  let root: unknown;
  try {
    root = JSON.parse(reply, keepNumbers);
  } catch {
    if (pointer === '') return reply;
    throw new CallError('item', `The agent's reply is not JSON: ${reply}`);
  }
  const value = pointer.split('/').slice(1).reduce(childOf, root);
  if (value === undefined || value === null) {
    throw new CallError('item', `The agent's reply has nothing at ${quoted(pointer)}: ${reply}`);
  }
  return typeof value === 'string' ? value : JSON.stringify(value);
}
