import { Args, ID, registerEnumType } from '@nestjs/graphql';

/** An `ID!` argument. */
export function IdArg(description: string, name = 'id'): ParameterDecorator {
  return Args(name, { type: () => ID, description });
}

/** The `input` argument of a mutation. */
export function InputArg(description: string): ParameterDecorator {
  return Args('input', { description });
}

/** Declares an enum from its values' descriptions. `T` makes the compiler hold it to the domain's own type. */
export function enumType<T extends string>(
  name: string,
  description: string,
  values: Record<T, string>,
): object {
  const entries = Object.entries<string>(values);
  const type = Object.fromEntries(entries.map(([value]) => [value, value]));
  const valuesMap = Object.fromEntries(entries.map(([value, meaning]) => [value, { description: meaning }]));
  registerEnumType(type, { name, description, valuesMap });
  return type;
}
