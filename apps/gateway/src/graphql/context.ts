import DataLoader from 'dataloader';
import type { Caller } from '../access/caller.ts';

type BatchFunction<K, V> = (keys: readonly K[]) => Promise<V[]>;

/** What one GraphQL operation carries. */
export class RequestContext {
  private readonly loaders = new Map<unknown, unknown>();

  constructor(readonly caller: Caller) {}

  /**
   * Looks up one key, in one call of `batch` for all the keys that the operation wants at this moment. `batch`
   * must be the same function each time. Nothing is cached, since a subscription's context lives for hours.
   */
  load<K, V>(batch: BatchFunction<K, V>, key: K): Promise<V> {
    if (!this.loaders.has(batch)) this.loaders.set(batch, new DataLoader(batch, { cache: false }));
    return (this.loaders.get(batch) as DataLoader<K, V>).load(key);
  }

  /** Those of these that still exist. */
  async loadAll<K, V>(batch: BatchFunction<K, V | null>, keys: readonly K[]): Promise<V[]> {
    const values: (V | null)[] = await Promise.all(keys.map((key) => this.load(batch, key)));
    return values.filter((value) => value !== null);
  }
}
