import { LRUCache } from 'lru-cache';

/** An idle runner gives the memory back. */
const KEEP_MS = 120_000;

/** A cache that is bounded in bytes, in which those who want the same missing value share one load. */
export class SharedCache<T extends object | string> {
  private readonly kept: LRUCache<string, T>;
  /** LRUCache's own `fetch` fails a load that is evicted, or whose value is too large to keep. */
  private readonly loading = new Map<string, Promise<T>>();

  constructor(maxSize: number, sizeOf: (value: T) => number) {
    this.kept = new LRUCache({
      maxSize,
      sizeCalculation: (value) => sizeOf(value) + 256,
      ttl: KEEP_MS,
      ttlAutopurge: true,
      updateAgeOnGet: true,
    });
  }

  async get(key: string, load: () => Promise<T>): Promise<T> {
    const known = this.kept.get(key) ?? this.loading.get(key);
    if (known !== undefined) return known;
    const loaded = load();
    this.loading.set(key, loaded);
    try {
      const value = await loaded;
      this.kept.set(key, value);
      return value;
    } finally {
      this.loading.delete(key);
    }
  }
}
