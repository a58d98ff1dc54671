/**
 * Reads each item in order, with up to `inFlight` reads under way, so that the database and this process work at the
 * same time. A transaction has one connection, and must keep to 1.
 */
export async function* readAhead<Item, Value>(
  items: Iterable<Item>,
  read: (item: Item) => Promise<Value>,
  inFlight: number,
): AsyncGenerator<Value> {
  const pending: Promise<Value>[] = [];
  for (const item of items) {
    const value = read(item);
    // A reader that stops early never awaits it.
    value.catch(() => {});
    if (pending.push(value) >= inFlight) yield* pending.splice(0, 1);
  }
  yield* pending;
}
