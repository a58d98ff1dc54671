/** Refusals are dense from this share on. Fewer may be a provider's hiccups, which slowing down would not cure. */
const DENSE = { usual: 0.6, afterHiccups: 0.85 };
const MEMORY = 0.9;

/** A first guess is no lower, since a small burst allowance says little of the rate behind it. */
const LOWEST_GUESS = 20;
const SLOWEST = 1 / 30;
const LONGEST_PAUSE_MS = 2000;
const FORGET_AFTER_MS = 120_000;

/** Each refusal slows by 3% and each call speeds up by 0.12%, which settles at one refusal in about 25 calls. */
const STEP = { down: 0.03, denseDown: 0.3, up: 0.0012, searchingUp: 0.017 };

/** The last calls go a little slower, since one of them that is refused makes the whole run wait for its retry. */
const LAST_CALLS = { most: 60, seconds: 1.2, spacing: 1.06 };

/** A busy runner makes up for a late timer. After a longer gap it was idle, and owes itself no burst. */
const LATE_MS = { madeUp: 70, idle: 200 };

/** Once enough calls have been paced, more refusals in a row than chance gives show a limit under the first guess. */
const LOW_LIMIT = { perSecond: 12, afterCalls: 30, streak: 6 };

/** Retry-After counts in whole seconds, so up to one says only "not just now". */
const VAGUE_WAIT_MS = 1000;

/** Finds the rate of a provider that states its limit only by refusing calls. Times are in milliseconds. */
export class Pace {
  /** This runner's calls a second. */
  rate = Infinity;
  private nextAt = 0;
  private sent = 0;
  private recent: { at: number; calls: number }[] = [];
  private refusedShare = 0;
  private last = { ticket: -Infinity, at: -Infinity, streak: 0 };
  /** The last call that left before there was a pace. */
  private unpacedUntil = 0;
  /** The rate at which refusals were last dense. */
  private denseRate = 0;
  private searching = false;
  private runners = 1;
  private denseFrom = DENSE.usual;

  private get isLimited(): boolean {
    return this.rate < Infinity;
  }

  /** When another runner starts or stops calling the provider, this one's part changes at once. */
  shareAmong(runners: number): void {
    this.rate *= this.runners / runners;
    this.denseRate *= this.runners / runners;
    this.runners = runners;
  }

  waitMs(now: number): number {
    return this.nextAt - now;
  }

  /** Whether a refusal's Retry-After holds back the other calls too. A vague one gives way to a known rate. */
  holdsFor(retryAfterMs: number, now: number): boolean {
    const knowsRate = this.isLimited || (this.runners === 1 && this.count(now, 0) > LOWEST_GUESS);
    return retryAfterMs > (knowsRate ? VAGUE_WAIT_MS : 0);
  }

  /** Gives the call's ticket. `backlog` is how many more calls are waiting. */
  send(now: number, backlog: number): number {
    this.count(now, 1);
    if (now - this.last.at > FORGET_AFTER_MS) [this.rate, this.denseFrom] = [Infinity, DENSE.usual];
    if (this.isLimited) {
      const isEnding = !this.searching && backlog < Math.min(LAST_CALLS.most, this.rate * LAST_CALLS.seconds);
      if (!isEnding) this.speedUp();
      const from = now - this.nextAt > LATE_MS.idle ? now : Math.max(this.nextAt, now - LATE_MS.madeUp);
      this.nextAt = from + (1000 / this.rate) * (isEnding ? LAST_CALLS.spacing : 1);
    }
    return ++this.sent;
  }

  /** The call that was just let through is not made after all. */
  unsend(now: number): void {
    this.count(now, -1);
    this.nextAt -= 1000 / this.rate;
  }

  /** A refusal that names a wait is taken for a limit at once. */
  refused(ticket: number, now: number, namesWait: boolean): void {
    const gap = Math.max(1, ticket - this.last.ticket);
    const streak = gap === 1 ? this.last.streak + 1 : 1;
    this.last = { ticket: Math.max(ticket, this.last.ticket), at: now, streak };
    this.refusedShare = this.refusedShare * MEMORY ** gap + (1 - MEMORY);
    const counted = this.count(now, -1);
    const accepted = Math.max(LOWEST_GUESS, counted);
    const dense = this.refusedShare > this.denseFrom;

    if (!this.isLimited) {
      if (!dense && !namesWait) return;
      this.unpacedUntil = this.sent;
      this.searching = true;
    }
    if (ticket <= this.unpacedUntil) {
      this.rate = this.denseRate = accepted;
      this.last.streak = 1;
    } else if (streak === 1) this.slowDown(accepted, dense && gap <= 2, gap);
    else {
      // The provider's window is shut, which says little more about the rate.
      if (streak === LOW_LIMIT.streak && ticket - this.unpacedUntil > LOW_LIMIT.afterCalls)
        this.slowToLowLimit(counted);
      this.nextAt = now + Math.min(LONGEST_PAUSE_MS, (1000 / this.rate) * 1.3 ** (streak - 2));
    }
  }

  private slowToLowLimit(accepted: number): void {
    if (accepted * this.runners >= LOW_LIMIT.perSecond) return;
    this.rate = this.denseRate = Math.min(
      this.rate,
      Math.max(SLOWEST, accepted, this.rate * (1 - STEP.denseDown)),
    );
    this.searching = false;
  }

  private speedUp(): void {
    // The longer nothing is refused, the likelier that the limit has risen.
    const calm = (this.sent - this.last.ticket) / 80;
    this.rate *= 1 + Math.min(STEP.searchingUp, this.searching ? Infinity : STEP.up * (1 + calm ** 3));
  }

  private slowDown(accepted: number, dense: boolean, gap: number): void {
    const stepped = Math.max(SLOWEST, this.rate * (1 - (dense ? STEP.denseDown : STEP.down)));
    this.rate = Math.min(stepped, accepted);
    if (dense || this.rate < stepped / 3) this.denseRate = this.rate;
    // Going far slower has not cured the refusals, so they are not about the rate.
    else if (this.rate < this.denseRate / 2.5) [this.rate, this.denseFrom] = [Infinity, DENSE.afterHiccups];
    if (gap > 2) this.searching = false;
  }

  /** Adds to, and gives, the calls of the last second that were not refused. */
  private count(now: number, calls: number): number {
    const latest = this.recent.at(-1);
    if (latest && now - latest.at < 20) latest.calls += calls;
    else this.recent = [...this.recent.filter(({ at }) => now - at < 1000), { at: now, calls }];
    return calls > 0 ? 0 : this.recent.reduce((sum, slice) => sum + slice.calls, 0);
  }
}
