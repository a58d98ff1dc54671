/** Tells any number of subscriptions that there may be something new to read. */
export class ChangeSignal {
  private readonly watchers = new Set<() => void>();

  get watcherCount(): number {
    return this.watchers.size;
  }

  notify(): void {
    for (const watcher of this.watchers) watcher();
  }

  /**
   * A subscription's stream. `pull` is tried at once and after each change, and gives the next item, `undefined`
   * for none yet, or `null` at the end. Nothing is queued, so a slow reader costs no memory.
   */
  stream<T>(
    pull: () => Promise<T | null | undefined> | T | null | undefined,
    onEnd?: () => void,
  ): AsyncIterableIterator<T> {
    let changed = Promise.withResolvers<void>();
    const watcher = (): void => changed.resolve();
    const end = (): IteratorResult<T> => {
      if (this.watchers.delete(watcher)) onEnd?.();
      changed.resolve();
      return { done: true, value: undefined };
    };
    this.watchers.add(watcher);
    const iterator: AsyncIterableIterator<T> = {
      next: async () => {
        while (this.watchers.has(watcher)) {
          changed = Promise.withResolvers();
          const value = await pull();
          if (value === null) break;
          if (value !== undefined) return { done: false, value };
          await changed.promise;
        }
        return end();
      },
      // A generator would not end until its next item, which for an idle subscription may be never.
      return: () => Promise.resolve(end()),
      [Symbol.asyncIterator]: () => iterator,
    };
    return iterator;
  }
}
