// Builds operations from the served schema, so that a test covers whatever is added to it.
import {
  buildClientSchema,
  getIntrospectionQuery,
  getNamedType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isRequiredArgument,
  isRequiredInputField,
} from 'graphql';

export async function servedSchema(api) {
  return buildClientSchema((await api.raw(getIntrospectionQuery())).data);
}

const SCALARS = { Int: '1', Float: '1', Boolean: 'true', DateTime: '"2099-01-01T00:00:00Z"' };

function literalFor(wrapped) {
  const type: any = getNullableType(wrapped);
  if (isListType(type)) return '[]';
  if (isEnumType(type)) return type.getValues()[0]?.name;
  if (!isInputObjectType(type)) return SCALARS[type.name] ?? '"prompt"';
  return `{ ${assignments(Object.values(type.getFields()).filter(isRequiredInputField))} }`;
}

const assignments = (fields) => fields.map(({ name, type }) => `${name}: ${literalFor(type)}`).join(', ');

/** A field with a valid value for each argument that needs one. */
export function callOf(field) {
  const required = field.args.filter(isRequiredArgument);
  return required.length > 0 ? `${field.name}(${assignments(required)})` : field.name;
}

/** A field with everything under it, down to `depth` levels of objects and never back to a type in `above`. */
export function wholeField(field, depth, above: string[] = []) {
  const type: any = getNamedType(field.type);
  if (isLeafType(type)) return callOf(field);
  if (depth === 0 || above.includes(type.name)) return '';
  return `${callOf(field)} { __typename ${everyField(type, depth - 1, above)} }`;
}

export function everyField(type, depth, above: string[] = []) {
  return Object.values(type.getFields())
    .map((field) => wholeField(field, depth, [...above, type.name]))
    .join(' ');
}

/** Each query, mutation and subscription, as the least that is valid. */
export function everyOperation(schema) {
  return ['query', 'mutation', 'subscription'].flatMap((kind) =>
    Object.values(schema.getRootType(kind).getFields()).map((field: any) => {
      const selection = isLeafType(getNamedType(field.type)) ? '' : '{ __typename }';
      return { kind, name: field.name, text: `${kind} { ${callOf(field)} ${selection} }` };
    }),
  );
}
