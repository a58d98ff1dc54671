import { breakingChanges, undescribed } from './schema-rules.ts';

const RELEASED = 'type Query { run(id: ID!): Run } type Run { id: ID! status: Status! } enum Status { A B }';

it.each([
  ['a removed field', 'id: ID! status', 'status'],
  ['a field that may now be null', 'Status!', 'Status'],
  ['a new required argument', 'run(id: ID!)', 'run(id: ID!, first: Int!)'],
  ['a removed enum value', 'A B', 'A'],
])('%s is a breaking change', (_what, before, after) => {
  expect(breakingChanges(RELEASED, RELEASED.replace(before, after))).toHaveLength(1);
});

it('a new field or optional argument is not', () => {
  expect(
    breakingChanges(RELEASED, RELEASED.replace('run(id: ID!)', 'me: ID run(id: ID!, first: Int)')),
  ).toEqual([]);
});

it('names each type, field, argument and value that has no description', () => {
  const schema = 'type Query { "Q" a("X" x: I, y: E): ID b: ID } "I" input I { c: ID } enum E { "V" V W }';
  expect(undescribed(schema).toSorted((a, b) => a.localeCompare(b))).toEqual([
    'E',
    'E.W',
    'I.c',
    'Query.a(y)',
    'Query.b',
  ]);
});
