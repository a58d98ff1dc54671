const HIGHEST = 128;

/** Replies vary this much by chance. Twice the calls on a server that queues them take twice as long. */
const TOLERATED = { factor: 1.4, ms: 20 };

/** Finds how many calls a provider with no stated concurrency takes at once: it doubles while latency stays flat. */
export class ConcurrencySearch {
  level: number;
  private bestMs = Infinity;
  private since = 0;
  private samples = { count: 0, totalMs: 0 };

  constructor(private readonly lowest: number) {
    this.level = lowest;
  }

  /** A call has succeeded. `wantsMore` says that others were waiting for nothing but a slot. */
  record(startedAt: number, now: number, wantsMore: boolean): void {
    if (startedAt < this.since) return;
    this.samples.totalMs += now - startedAt;
    if (++this.samples.count < this.level) return;
    const meanMs = this.samples.totalMs / this.samples.count;
    // Longer prompts look like a queue, until the level is back at its lowest and the best is measured anew.
    this.bestMs = Math.min(this.level === this.lowest ? Infinity : this.bestMs, meanMs);
    const tolerated = this.bestMs * TOLERATED.factor + TOLERATED.ms;
    if (meanMs > tolerated * 2) this.level = Math.max(this.lowest, this.level / 2);
    else if (meanMs <= tolerated && wantsMore) this.level = Math.min(HIGHEST, this.level * 2);
    this.since = now;
    this.samples = { count: 0, totalMs: 0 };
  }
}
