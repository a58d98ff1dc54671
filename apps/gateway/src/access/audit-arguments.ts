import { getNamedType, type GraphQLInputType, isEnumType, isInputObjectType } from 'graphql';

const HIDDEN = '…';
const LIST_ITEMS = 20;

/** Types that cannot hold a prompt or a secret. Any other is hidden, so a new field is safe as it comes. */
const PLAIN = new Set(['Int', 'Float', 'Boolean', 'DateTime']);

/** Text that was sent in the place of an id stays out too. */
export const looksLikeId = (value: unknown): value is string =>
  typeof value === 'string' &&
  /^([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{1,15})(\W\w{1,15}){0,3}$/.test(value);

function audited(value: unknown, type: GraphQLInputType): unknown {
  const named = getNamedType(type);
  if (value === null || value === undefined) return value;
  if (Array.isArray(value)) {
    const rest = value.length > LIST_ITEMS ? [`${value.length - LIST_ITEMS} more`] : [];
    return [...value.slice(0, LIST_ITEMS).map((item) => audited(item, named)), ...rest];
  }
  if (isInputObjectType(named)) return auditedArguments(value, Object.values(named.getFields()));
  const shown = named.name === 'ID' ? looksLikeId(value) : isEnumType(named) || PLAIN.has(named.name);
  return shown ? value : HIDDEN;
}

/** Which arguments were given, with their ids, numbers and choices, and none of their text. */
export function auditedArguments(
  values: object,
  fields: readonly { name: string; type: GraphQLInputType }[],
): object {
  return Object.fromEntries(fields.map(({ name, type }) => [name, audited(Reflect.get(values, name), type)]));
}
