/** Callers that wait until they are woken, or until their signal is aborted. */
export class Waiters<T = void> {
  private readonly waiting = new Set<(value: T) => void>();

  get size(): number {
    return this.waiting.size;
  }

  wait(signal: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const giveUp = (): void => {
        this.waiting.delete(wake);
        reject(signal.reason as Error);
      };
      const wake = (value: T): void => {
        this.waiting.delete(wake);
        signal.removeEventListener('abort', giveUp);
        resolve(value);
      };
      signal.addEventListener('abort', giveUp);
      this.waiting.add(wake);
    });
  }

  /** Wakes the one that has waited longest, or the one that many places behind it. */
  wakeOne(value: T, place = 0): void {
    this.waiting.values().drop(place).next().value?.(value);
  }

  wakeAll(value: T): void {
    for (const wake of this.waiting) wake(value);
  }
}
