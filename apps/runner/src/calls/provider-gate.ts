import { SLOT_LEASE_MS, type SlotRequest } from '#queue/shared-slots';
import { FairQueue } from './fair-queue.ts';

const RENEW_MS = 100;

export interface Turn {
  runId: string;
  /** Verdicts go before answers, so that cells finish before more are begun. */
  urgent: boolean;
  signal: AbortSignal;
}

/** Admits this runner's calls to one provider, within its share of the provider's concurrency. */
export class ProviderGate {
  private readonly waiting = new FairQueue<() => void>();
  private inFlight = 0;
  private peakDemand = 0;
  private share = 0;
  private shareExpires = 0;
  private contended = false;
  private renewing = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    /** The provider's limit across all runners. An admin can change it during a run. */
    public limit: number,
    private readonly runnerLimit: number,
    private readonly askForShare: (request: Omit<SlotRequest, 'runnerId'>) => Promise<number>,
  ) {}

  get capacity(): number {
    return Math.min(this.limit, this.runnerLimit);
  }

  /** Every successful `enter` needs one `leave`. */
  enter({ runId, urgent, signal }: Turn): Promise<void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const giveUp = (): void => {
        this.waiting.remove(runId, admit);
        reject(signal.reason as Error);
      };
      const admit = (): void => {
        signal.removeEventListener('abort', giveUp);
        resolve();
      };
      signal.addEventListener('abort', giveUp);
      this.waiting.add(runId, admit, urgent);
      this.peakDemand = Math.max(this.peakDemand, this.demand);
      this.admitWaiting();
      if (!this.timer || this.couldGrow) void this.renew();
    });
  }

  leave(): void {
    this.inFlight--;
    this.admitWaiting();
  }

  private get demand(): number {
    return Math.min(this.capacity, this.inFlight + this.waiting.size);
  }

  private get couldGrow(): boolean {
    return this.demand > this.share && !this.contended;
  }

  private admitWaiting(): void {
    while (this.inFlight < this.share && this.waiting.size > 0 && performance.now() < this.shareExpires) {
      this.inFlight++;
      this.waiting.take()?.();
    }
  }

  private async renew(): Promise<void> {
    if (this.renewing) return;
    this.renewing = true;
    clearTimeout(this.timer);
    const want = Math.min(this.capacity, Math.max(this.peakDemand, this.demand));
    this.peakDemand = 0;
    this.share = Math.min(this.share, want);
    const askedAt = performance.now();
    try {
      this.share = await this.askForShare({
        limit: this.limit,
        want,
        held: Math.max(this.share, this.inFlight),
      });
      this.shareExpires = askedAt + SLOT_LEASE_MS;
      this.contended = this.share < want;
    } catch {
      // Redis is down. The present share holds until its lease ends.
      this.contended = true;
    }
    this.renewing = false;
    this.admitWaiting();
    const idle = want === 0 && this.demand === 0 && this.inFlight === 0;
    this.timer = idle ? undefined : setTimeout(() => void this.renew(), this.couldGrow ? 0 : RENEW_MS);
  }
}
