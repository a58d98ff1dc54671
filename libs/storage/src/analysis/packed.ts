const MOST_PARTS = 100;

/** Gathers parts, in order, into queries that each read no more than `most` rows, so that small runs share one. */
export function* packed<Part extends { size: number }>(
  parts: Iterable<Part>,
  most: number,
): Generator<Part[]> {
  let query: Part[] = [];
  let held = 0;
  for (const part of parts) {
    if (held + part.size > most || query.length === MOST_PARTS) {
      yield query;
      [query, held] = [[], 0];
    }
    query.push(part);
    held += part.size;
  }
  if (query.length > 0) yield query;
}
