import { LRUCache } from 'lru-cache';
import { transportFailure } from './http/failures.ts';

/** A second way to ask, for the models that refuse the first with a certain message. A refusal is not billed. */
export class Fallback {
  /** Forgotten after a while, since a server can be upgraded. */
  private readonly needed = new LRUCache<string, true>({ max: 1000, ttl: 3_600_000 });

  constructor(private readonly refusal: RegExp) {}

  async run<T>(model: string, first: () => Promise<T>, second: () => Promise<T>): Promise<T> {
    if (this.needed.has(model)) return second();
    try {
      return await first();
    } catch (error) {
      const { kind, message, details } = transportFailure(error);
      if (kind === 'rate-limit' || details.usage || !this.refusal.test(message)) throw error;
    }
    const reply = await second();
    this.needed.set(model, true);
    return reply;
  }
}
