import { log } from '#config/log';
import type { ShareGrant, ShareRequest } from '#core/costs/budget';
import { Waiters } from './waiters.ts';

const REVIEW_MS = 200;

export interface BudgetStore {
  /** Null once the run is deleted. */
  lease(request: ShareRequest): Promise<ShareGrant | null>;
  /** Pauses the run. */
  exhausted(): Promise<void>;
}

/** One runner's share of a run's budget. Calls reserve from it in memory, and it is topped up from PostgreSQL. */
export class RunBudget {
  private readonly waiters = new Waiters();
  private leased = 0;
  private spent = 0;
  private reserved = 0;
  private inFlight = 0;
  private asked = 0;
  /** How the last request fell short, if it did. Nothing more is asked until the next review. */
  private shortage: 'for now' | 'for good' | null = null;
  private wasUsed = false;
  /** PostgreSQL has on record exactly what was spent. */
  private isSettled = true;
  private isExhausted = false;
  private leasing: Promise<void> | undefined;
  private review: NodeJS.Timeout | undefined;

  constructor(private readonly store: BudgetStore) {}

  get isHoldingBack(): boolean {
    return this.waiters.size > 0;
  }

  /**
   * Reserves `most`, or all that is left if that is the end of the budget and no less than `least`. Gives the amount,
   * which needs one `release`, or null where the caller must wait for `change` and try again.
   */
  async reserve(most: number, least: number): Promise<number | null> {
    while (this.free < most && !this.shortage && !this.isExhausted) {
      this.asked = Math.max(this.asked, most);
      await this.lease();
    }
    const isEnd = this.shortage === 'for good' && this.inFlight === 0;
    if (isEnd && this.free < least) this.exhaust();
    if (this.isExhausted || (this.free < most && !isEnd)) return null;
    const amount = Math.min(most, this.free);
    this.reserved += amount;
    this.inFlight++;
    this.wasUsed = true;
    this.waiters.wakeOne();
    return amount;
  }

  release(reserved: number, spent: number): void {
    this.reserved = --this.inFlight === 0 ? 0 : this.reserved - reserved;
    this.spent += spent;
    this.waiters.wakeOne();
  }

  change(signal: AbortSignal): Promise<void> {
    this.keepReviewing();
    return this.waiters.wait(signal);
  }

  /** No further call is let through, and the run pauses. */
  exhaust(): void {
    this.isExhausted = true;
    this.keepReviewing(0);
  }

  /** Hands back what is neither spent nor reserved. */
  async settle(): Promise<void> {
    await this.leasing;
    if (!this.isSettled) await this.lease();
  }

  private get free(): number {
    return this.leased - this.spent - this.reserved;
  }

  private lease(): Promise<void> {
    return (this.leasing ??= this.askForShare().finally(() => (this.leasing = undefined)));
  }

  private async askForShare(): Promise<void> {
    const request = { spentUsd: this.spent, reservedUsd: this.reserved, askedUsd: this.asked };
    const held = this.spent + this.reserved;
    // The share may shrink to this before the answer is heard.
    this.leased = Math.min(this.leased, held);
    this.asked = 0;
    this.shortage = null;
    this.isSettled = false;
    this.keepReviewing();
    const grant = (await this.store.lease(request)) ?? { usd: request.spentUsd, isLast: false };
    this.leased = grant.usd;
    this.isSettled = grant.usd === request.spentUsd;
    if (grant.isLast) this.shortage = 'for good';
    else if (request.askedUsd > 0 && grant.usd <= held) this.shortage = 'for now';
  }

  private keepReviewing(delayMs = REVIEW_MS): void {
    if (delayMs === 0) clearTimeout(this.review);
    else if (this.review) return;
    this.review = setTimeout(() => void this.reviewShare(), delayMs).unref();
  }

  /** A share that is not being used goes back, so that no run pauses while another runner sits on money. */
  private async reviewShare(): Promise<void> {
    try {
      if (!this.wasUsed && (this.free > 0 || this.inFlight === 0)) await this.settle();
      if (this.isExhausted && this.isHoldingBack) await this.store.exhausted();
    } catch (err) {
      log.warn({ err }, 'A budget could not be reviewed');
    }
    this.review = undefined;
    this.wasUsed = false;
    this.shortage = null;
    if (!this.isExhausted) this.waiters.wakeOne();
    if (this.isHoldingBack || !this.isSettled) this.keepReviewing();
  }
}
