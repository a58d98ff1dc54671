import { type DocumentNode, type FieldNode, Kind, type SelectionSetNode } from 'graphql';
import { limitExceeded } from '#core/errors';
import { LIMITS } from '#core/limits';

/** In fields and characters compared: a fraction of a second's work. */
const MOST_WORK = 1_000_000;

interface Occurrence {
  field: FieldNode;
  /** The selections that hold it. Validation goes over it again for each. */
  passes: number;
}

const sizeOf = ({ arguments: given = [] }: FieldNode): number =>
  given.reduce((sum, { loc }) => sum + (loc ? loc.end - loc.start : 0), 1);

/** Validation compares every pair of fields that share a place in the reply, and prints their arguments to do so. */
export function checkRepeatedFields({ definitions }: DocumentNode): void {
  const fragments = new Map(
    definitions.flatMap((each) =>
      each.kind === Kind.FRAGMENT_DEFINITION ? [[each.name.value, each.selectionSet] as const] : [],
    ),
  );
  let work = 0;

  function spend(amount: number): void {
    work += amount;
    if (work > MOST_WORK) throw limitExceeded('The query repeats fields too often. Ask for each once.');
  }

  function fieldsIn(sets: SelectionSetNode[]): Occurrence[] {
    const fields: Occurrence[] = [];
    // A Map's iterator also reaches what is added on the way.
    const reached = new Map(sets.map((set) => [set, 1]));
    for (const [{ selections }, passes] of reached) {
      spend(selections.length);
      for (const node of selections) {
        if (node.kind === Kind.FIELD) {
          fields.push({ field: node, passes });
          continue;
        }
        const inner = node.kind === Kind.INLINE_FRAGMENT ? node.selectionSet : fragments.get(node.name.value);
        if (inner && !reached.has(inner)) reached.set(inner, passes + 1);
      }
    }
    return fields;
  }

  function merge(sets: SelectionSetNode[], depth: number): void {
    // Only introspection and cycles of fragments get this far, and validation has a rule for each.
    if (depth > 2 * LIMITS.queryDepth) return;
    const fields = fieldsIn(sets);
    for (const same of Map.groupBy(fields, ({ field }) => (field.alias ?? field.name).value).values()) {
      for (const { field, passes } of same) spend((same.length - 1) * passes * sizeOf(field));
      const inner = same.flatMap(({ field }) => field.selectionSet ?? []);
      if (inner.length > 0) merge(inner, depth + 1);
    }
  }

  for (const definition of definitions) if ('selectionSet' in definition) merge([definition.selectionSet], 1);
}
