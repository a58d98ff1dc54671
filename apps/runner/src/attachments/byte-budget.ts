interface Waiter {
  bytes: number;
  settle: (admitted: boolean) => void;
}

/**
 * Caps the bytes that are held at once. Work that is larger than the cap goes alone. Waiters take turns by signal,
 * that is by batch, so a small run does not queue behind the whole of a large one.
 */
export class ByteBudget {
  private held = 0;
  private readonly waiting = new Map<AbortSignal, { queue: Waiter[]; giveUp: () => void }>();

  constructor(private readonly cap: number) {}

  async hold<T>(bytes: number, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const admitted = await this.wait(bytes, signal);
    try {
      signal.throwIfAborted();
      return await work();
    } finally {
      if (admitted) this.held -= bytes;
      this.admitWaiting();
    }
  }

  /** False where the signal came first. */
  private wait(bytes: number, signal: AbortSignal): Promise<boolean> {
    return new Promise((resolve) => {
      this.queueOf(signal).push({ bytes, settle: resolve });
      this.admitWaiting();
    });
  }

  private queueOf(signal: AbortSignal): Waiter[] {
    const known = this.waiting.get(signal);
    if (known) return known.queue;
    const queue: Waiter[] = [];
    const giveUp = (): void => {
      this.waiting.delete(signal);
      for (const waiter of queue) waiter.settle(false);
    };
    signal.addEventListener('abort', giveUp);
    this.waiting.set(signal, { queue, giveUp });
    return queue;
  }

  private admitWaiting(): void {
    // A Map visits what is added while it is being read, so each batch goes to the back after its turn.
    for (const [signal, line] of this.waiting) {
      const [next] = line.queue;
      if (!next || (this.held > 0 && this.held + next.bytes > this.cap)) return;
      line.queue.shift();
      this.waiting.delete(signal);
      if (line.queue.length > 0) this.waiting.set(signal, line);
      else signal.removeEventListener('abort', line.giveUp);
      this.held += next.bytes;
      next.settle(true);
    }
  }
}
