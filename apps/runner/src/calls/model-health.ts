import { setTimeout as sleep } from 'node:timers/promises';
import type { CallError } from '#core/models/call-error';
import { Waiters } from '../limits/waiters.ts';

/** A model is down when this many entries have failed, and nothing has succeeded, for this long. */
const DOWN = { rows: 3, ms: 2000 };

/** From this many entries on, the fault is surely not in the entries themselves. */
export const MANY_ROWS = 16;

/** How long an outage is waited out. A limit may be counted by the minute, so it gets more than one. */
const PATIENCE_MS = { doubtful: 60_000, rateLimit: 130_000, sure: 30 * 60_000 };

const PROBE_MS = { shortest: 250, longest: 4000 };

/** With no stated deadline, a call has hung once it has taken this many times the model's slowest reply. */
const HUNG = { replies: 3, factor: 50, leastMs: 60_000 };

/** How one model has been doing in one role of one run. It tells an outage from an entry that always fails. */
export class ModelHealth {
  /** Why it is no longer called. */
  stopped: string | null = null;
  /** Set by its first call. */
  provider = '';
  /** It has answered in this run, so its address and its key are right. */
  hasWorked = false;
  /** Some call has failed and then succeeded. */
  isFlaky = false;
  /** The most tokens by which a reply's input went over its bound, and the most that a reply's output had. */
  readonly mostTokens = { unforeseen: 0, output: 0 };
  private replies = { count: 0, slowestMs: 0, lastStartedAt: -Infinity };
  private failing: { since: number; rows: Set<number>; error: CallError; isHopeless: boolean } | null = null;
  private heldUntil = 0;
  private readonly waiters = new Waiters<boolean>();
  private probeTimer: NodeJS.Timeout | undefined;

  constructor(readonly role: string) {}

  get isDown(): boolean {
    const { failing } = this;
    if (!failing || failing.isHopeless || this.stopped) return false;
    return failing.rows.size >= DOWN.rows && performance.now() - failing.since >= DOWN.ms;
  }

  get isHeld(): boolean {
    return this.heldUntil > 0 && !this.stopped && performance.now() < this.heldUntil;
  }

  get isInTrouble(): boolean {
    return !this.stopped && (this.failing !== null || this.isHeld);
  }

  get waitReason(): string | null {
    if (this.isHeld) return `${this.role} is at its rate limit, and has asked for a wait.`;
    if (!this.failing || !this.isDown) return null;
    const state = this.failing.error.kind === 'rate-limit' ? 'is at its rate limit' : 'is failing';
    return `${this.role} ${state}, and the run is waiting for it. ${this.failing.error.message}`;
  }

  /** It is down, and that is known from calls that are still being made. */
  get isSeenDown(): boolean {
    return this.isDown && this.waiters.size > 0;
  }

  /** Whether a call that began after this time has succeeded. */
  hasWorkedSince(time: number): boolean {
    return this.replies.lastStartedAt >= time;
  }

  hungAfterMs(): number {
    const { count, slowestMs } = this.replies;
    return count < HUNG.replies ? Infinity : Math.max(HUNG.leastMs, slowestMs * HUNG.factor);
  }

  /** Waits while the model is held or down. True if this call is to try it although it is down. */
  async turn(signal: AbortSignal): Promise<boolean> {
    let probes = false;
    if (this.isDown) {
      this.probeLater();
      probes = await this.waiters.wait(signal);
    }
    while (this.isHeld)
      await sleep(Math.min(1000, this.heldUntil - performance.now() + 1), undefined, { signal });
    return probes;
  }

  hold(ms: number): void {
    this.heldUntil = Math.max(this.heldUntil, performance.now() + ms);
  }

  stop(reason: string): void {
    this.stopped ??= reason;
    this.waiters.wakeAll(false);
  }

  succeeded(startedAt: number, latencyMs: number): void {
    this.hasWorked = true;
    this.replies.count++;
    this.replies.slowestMs = Math.max(this.replies.slowestMs, latencyMs);
    this.replies.lastStartedAt = Math.max(this.replies.lastStartedAt, startedAt);
    this.failing = null;
    this.waiters.wakeAll(false);
  }

  /**
   * Records a failure that may pass, and says whose it is: the call's own, an outage's, or that of an outage which
   * has outlasted all patience, for these few entries or for the whole model. `patience` scales the wait.
   */
  failed(
    row: number,
    firstFailedAt: number,
    error: CallError,
    patience: number,
  ): 'own' | 'outage' | 'entries' | 'model' {
    const now = performance.now();
    // A call that has seen a later one succeed is no sign of an outage.
    if (!this.hasWorkedSince(firstFailedAt)) {
      this.failing ??= { since: now, rows: new Set(), error, isHopeless: false };
      if (this.failing.rows.size < MANY_ROWS) this.failing.rows.add(row);
      this.failing.error = error;
    }
    if (this.failing?.isHopeless && this.failing.rows.has(row)) return 'entries';
    if (!this.failing || !this.isDown) return 'own';
    const many = this.failing.rows.size >= MANY_ROWS || this.waiters.size >= MANY_ROWS * 4;
    const short = error.kind === 'rate-limit' ? PATIENCE_MS.rateLimit : PATIENCE_MS.doubtful * patience;
    if (now - this.failing.since < Math.max(short, many && this.hasWorked ? PATIENCE_MS.sure * patience : 0))
      return 'outage';
    if (many || !this.hasWorked) return 'model';
    this.failing.isHopeless = true;
    this.waiters.wakeAll(false);
    return 'entries';
  }

  /** The probe is drawn at random, so that a stretch of bad entries cannot pass for an outage for long. */
  private probeLater(): void {
    const downMs = performance.now() - (this.failing?.since ?? 0);
    if (this.probeTimer) return;
    this.probeTimer = setTimeout(
      () => {
        this.probeTimer = undefined;
        if (!this.isHeld) this.waiters.wakeOne(true, Math.floor(Math.random() * this.waiters.size));
        if (this.waiters.size > 0) this.probeLater();
      },
      Math.min(PROBE_MS.longest, Math.max(PROBE_MS.shortest, downMs / 8)),
    );
  }
}
