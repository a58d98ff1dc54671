import { quoted } from '#core/errors';
import { formatCount } from '#core/limits';
import type { LimitsInForce } from '#core/models/provider';
import { type LimitsGrant, type LimitsRequest, SLOT_LEASE_MS } from '#queue/shared-limits';
import { ConcurrencySearch } from './concurrency-search.ts';
import { FairQueue } from './fair-queue.ts';
import { Pace } from './pace.ts';
import { RateAllowance } from './rate-allowance.ts';

const RENEW_MS = 100;

export interface Turn {
  runId: string;
  /** Verdicts and retries go first, so that cells finish before more are begun. */
  urgent: boolean;
  inputTokens: number;
  signal: AbortSignal;
}

/** A call's place in flight. It ends with one of `leave` and `turnBack`. */
export interface Slot {
  ticket: number;
  inputTokens: number;
  chargedTokens: number;
}

interface Waiter extends Pick<Turn, 'inputTokens' | 'signal'> {
  resolve: (slot: Slot) => void;
  reject: (reason: unknown) => void;
}

/** Admits this runner's calls to one provider, within its share of that provider's limits. */
export class ProviderGate {
  readonly pace = new Pace();
  inFlight = 0;
  private readonly waiting = new FairQueue<Waiter>();
  private readonly watched = new WeakSet<AbortSignal>();
  private readonly requests = new RateAllowance();
  private readonly tokens = new RateAllowance();
  private search: ConcurrencySearch | undefined;
  private statedLimit = 1;
  private peakDemand = 0;
  private share = { slots: 0, expires: 0, contended: false, unreachable: false };
  /** The tokens of the latest input, and how many more than its input a call tends to use. */
  private typical = { input: 0, extra: 256 };
  private renewing = false;
  private renewal: NodeJS.Timeout | undefined;
  private paceTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly name: string,
    private readonly runnerLimit: number,
    private readonly askForShare: (request: LimitsRequest) => Promise<LimitsGrant>,
  ) {}

  /** An admin can change the limits during a run. With `searches`, the concurrency is only where to start. */
  configure(limits: LimitsInForce, searches: boolean): void {
    this.statedLimit = limits.maxConcurrency;
    this.search = searches ? (this.search ?? new ConcurrencySearch(limits.maxConcurrency)) : undefined;
    this.requests.perMinute = limits.requestsPerMinute;
    this.tokens.perMinute = limits.tokensPerMinute;
  }

  /** The most calls that this runner could have in flight. */
  get capacity(): number {
    return Math.min(this.limit, this.runnerLimit);
  }

  enter({ runId, urgent, inputTokens, signal }: Turn): Promise<Slot> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      this.watch(signal);
      this.typical.input = inputTokens;
      this.waiting.add(runId, { inputTokens, signal, resolve, reject }, urgent);
      this.peakDemand = Math.max(this.peakDemand, this.demand);
      this.admitWaiting();
      if (!this.renewal || this.couldGrow) void this.renew();
    });
  }

  /** `startedAt` is given for a call that succeeded. Null tokens are not known, and stay as they were charged. */
  leave(slot: Slot, usedTokens: number | null, startedAt?: number): void {
    if (usedTokens !== null) this.tokens.use(usedTokens - slot.chargedTokens);
    if (usedTokens) this.typical.extra += (usedTokens - slot.inputTokens - this.typical.extra) / 4;
    const wantsMore =
      this.waiting.size > 0 && !this.requests.isEmpty && !this.tokens.isEmpty && !this.paceTimer;
    if (startedAt !== undefined) this.search?.record(startedAt, performance.now(), wantsMore);
    this.inFlight--;
    this.admitWaiting();
    if (this.couldGrow) void this.renew();
  }

  /** The call is not made after all, so it uses up no rate. */
  turnBack(slot: Slot): void {
    this.requests.use(-1);
    this.pace.unsend(performance.now());
    this.leave(slot, 0);
  }

  /** Why this run has calls waiting here, if it has. */
  reasonFor(runId: string): string | null {
    if (!this.waiting.has(runId)) return null;
    if (this.share.unreachable) return "Waiting for Redis, which holds the providers' limits.";
    const limited = (amount: number, unit: string): string =>
      `Waiting for the limit of ${formatCount(amount)} ${unit} on ${quoted(this.name)}.`;
    for (const [rate, unit] of [
      [this.requests, 'requests'],
      [this.tokens, 'tokens'],
    ] as const) {
      if (rate.perMinute !== null && rate.isScarce && this.inFlight < this.share.slots)
        return limited(rate.perMinute, `${unit} a minute`);
    }
    if (this.paceTimer)
      return `Waiting for the rate limit of ${quoted(this.name)}, which has been refusing calls.`;
    // Short of that, its calls are only waiting for Redis's next answer.
    const isFull = this.share.contended || this.inFlight >= this.capacity;
    return isFull ? limited(this.capacity, 'concurrent calls') : null;
  }

  private get limit(): number {
    return this.search?.level ?? this.statedLimit;
  }

  private get demand(): number {
    return Math.min(this.capacity, this.inFlight + this.waiting.size);
  }

  /** Whether asking Redis now, and not at the next renewal, would let more calls in. */
  private get couldGrow(): boolean {
    if (this.waiting.size === 0 || this.share.unreachable) return false;
    if (this.demand > this.share.slots && !this.share.contended) return true;
    return (
      (this.requests.isEmpty && !this.requests.isScarce) || (this.tokens.isEmpty && !this.tokens.isScarce)
    );
  }

  /** One listener for all the calls of a batch. A listener for each would cost more than the rest of the gate. */
  private watch(signal: AbortSignal): void {
    if (this.watched.has(signal)) return;
    this.watched.add(signal);
    signal.addEventListener('abort', () => {
      for (const { reject } of this.waiting.remove((waiter) => waiter.signal === signal))
        reject(signal.reason);
    });
  }

  private occupy(inputTokens: number): Slot {
    const chargedTokens = Math.max(1, inputTokens + this.typical.extra);
    this.inFlight++;
    this.requests.use(1);
    this.tokens.use(chargedTokens);
    return { ticket: this.pace.send(performance.now(), this.waiting.size), inputTokens, chargedTokens };
  }

  private admitWaiting(): void {
    while (
      this.inFlight < this.share.slots &&
      this.waiting.size > 0 &&
      !this.requests.isEmpty &&
      !this.tokens.isEmpty
    ) {
      const now = performance.now();
      if (now >= this.share.expires) return;
      if (this.pace.waitMs(now) > 0) return this.admitLater(this.pace.waitMs(now));
      const waiter = this.waiting.take();
      waiter?.resolve(this.occupy(waiter.inputTokens));
    }
  }

  private admitLater(delayMs: number): void {
    this.paceTimer ??= setTimeout(() => {
      this.paceTimer = undefined;
      this.admitWaiting();
    }, delayMs);
  }

  private async renew(): Promise<void> {
    if (this.renewing) return;
    this.renewing = true;
    clearTimeout(this.renewal);
    const want = Math.min(this.capacity, Math.max(this.peakDemand, this.demand));
    this.peakDemand = 0;
    this.share.slots = Math.min(this.share.slots, want);
    const request = {
      slots: {
        limit: this.limit,
        want,
        held: Math.max(this.share.slots, this.inFlight),
        waiting: this.waiting.size,
      },
      requests: this.requests.draw(this.waiting.size),
      tokens: this.tokens.draw(this.waiting.size * Math.max(1, this.typical.input + this.typical.extra)),
    };
    const askedAt = performance.now();
    const grant = await this.askForShare(request).catch(() => null);
    // While Redis is down, the present share holds until its lease ends.
    this.share = grant
      ? {
          slots: grant.slots,
          expires: askedAt + SLOT_LEASE_MS,
          contended: grant.slots < want,
          unreachable: false,
        }
      : { ...this.share, unreachable: true };
    if (grant) this.pace.shareAmong(grant.busyRunners);
    this.requests.receive(request.requests, grant && grant.requests);
    this.tokens.receive(request.tokens, grant && grant.tokens);
    this.renewing = false;
    this.admitWaiting();
    const idle = want === 0 && this.demand === 0 && !this.requests.isOpen && !this.tokens.isOpen;
    this.renewal = idle ? undefined : setTimeout(() => void this.renew(), this.couldGrow ? 0 : RENEW_MS);
  }
}
