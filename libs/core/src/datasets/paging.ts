import { setImmediate as nextTurn } from 'node:timers/promises';

const PAGE_CHARS = 2_000_000;
const MOST_ITEMS = 1000;

/**
 * Reads a long list a page at a time, with the next page on its way while one is in use. A page is sized by the
 * longest item of the one before, so that long texts come few at a time.
 */
export async function* pagesOf<T>(
  read: (size: number, last: T | undefined) => Promise<T[]>,
  textsOf: (item: T) => string[],
): AsyncGenerator<T[]> {
  const lengthOf = (item: T): number => textsOf(item).reduce((sum, text) => sum + text.length, 1);
  let size = 4;
  for (let page = await read(size, undefined); page.length > 0;) {
    const fitting = Math.ceil(PAGE_CHARS / Math.max(...page.map(lengthOf)));
    size = Math.min(fitting, size * 4, MOST_ITEMS);
    const next = read(size, page.at(-1));
    // A reader that stops early never awaits it.
    next.catch(() => {});
    // The query leaves only on the event loop's next turn, which the reader's work would put off.
    await nextTurn();
    yield page;
    page = await next;
  }
}
