/** Each leaf of a JSON value, by its path. An empty list or object is a leaf. */
export type Fields = Map<string, string>;

/** JSON's value, or undefined. Integers past 2⁵³ become BigInts, so that two long ids never compare equal. */
export function parseExactly(text: string): unknown {
  const keepDigits = (_key: string, value: unknown, { source = '' } = {}): unknown =>
    !Number.isSafeInteger(value) && /^-?\d{16,400}$/.test(source) ? BigInt(source) : value;
  try {
    return JSON.parse(text, keepDigits);
  } catch {
    return undefined;
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown, path = '$', fields: Fields = new Map()): Fields {
  const children = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  if (children.length === 0) {
    return fields.set(
      path,
      typeof value === 'bigint' ? String(value) : JSON.stringify(value).normalize('NFC'),
    );
  }
  for (const [key, child] of children) {
    const step = Array.isArray(value) ? `[${key}]` : `.${/^\w+$/.test(key) ? key : JSON.stringify(key)}`;
    fieldsOf(child, path + step, fields);
  }
  return fields;
}

/** A value without the object keys that `model` lacks, at any depth. */
export function withKeysOf(model: unknown, value: unknown): unknown {
  if (Array.isArray(model) && Array.isArray(value))
    return value.map((item, at) => withKeysOf(model[at], item));
  if (!isObject(model) || !isObject(value)) return value;
  const shared = Object.keys(model).filter((key) => Object.hasOwn(value, key));
  return Object.fromEntries(shared.map((key) => [key, withKeysOf(model[key], value[key])]));
}

export interface FieldComparison {
  /** How many fields either side has. */
  total: number;
  /** The paths of those that are wrong, missing or extra. */
  differing: string[];
}

export function compareFields(wanted: unknown, given: unknown, allowExtra: boolean): FieldComparison {
  const ours = fieldsOf(wanted);
  const theirs = fieldsOf(allowExtra ? withKeysOf(wanted, given) : given);
  const paths = [...new Set([...ours.keys(), ...theirs.keys()])];
  return { total: paths.length, differing: paths.filter((path) => ours.get(path) !== theirs.get(path)) };
}
