import { readFileSync } from 'node:fs';
import {
  buildSchema,
  findBreakingChanges,
  isEnumType,
  isInputObjectType,
  isInterfaceType,
  isIntrospectionType,
  isObjectType,
  isSpecifiedScalarType,
} from 'graphql';

function partsOf(type): any[] {
  if (isEnumType(type)) return [...type.getValues()];
  return isObjectType(type) || isInterfaceType(type) || isInputObjectType(type)
    ? Object.values(type.getFields())
    : [];
}

/** Every type, field, argument and enum value with no description. The root types have only their fields'. */
export function undescribed(text) {
  const schema = buildSchema(text);
  const roots: unknown[] = [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()];
  return Object.values(schema.getTypeMap())
    .filter((type) => !isIntrospectionType(type) && !isSpecifiedScalarType(type))
    .flatMap((type) => [
      ...(roots.includes(type) ? [] : [[type.name, type.description]]),
      ...partsOf(type).flatMap((part) => [
        [`${type.name}.${part.name}`, part.description],
        ...(part.args ?? []).map((arg) => [`${type.name}.${part.name}(${arg.name})`, arg.description]),
      ]),
    ])
    .filter(([, description]) => !description?.trim())
    .map(([name]) => name);
}

/** What would stop a client that was written against `released` from working. */
export function breakingChanges(released, text) {
  return findBreakingChanges(buildSchema(released), buildSchema(text)).map(({ description }) => description);
}

/** For `npm run check`. The `schema` check holds schema.graphql to the code. */
export function schemaKeepsItsPromises() {
  const text = readFileSync('schema.graphql', 'utf8');
  const faults = [
    ...breakingChanges(readFileSync('test/api/released.graphql', 'utf8'), text),
    ...undescribed(text).map((name) => `${name} has no description.`),
  ];
  for (const fault of faults) console.error(fault);
  return faults.length === 0;
}
