import type { CallError } from '#core/models/call-error';

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 5000;
const CLOCK_MARGIN_MS = 10;
const LONGEST_RETRY_AFTER_MS = 15 * 60_000;

/** Enough to outlast a limit that is counted by the minute. */
const RATE_LIMIT_RETRIES = 24;

/** Each try after a time-out may be billed. A second retry is only for time-outs that were quick. */
const TIMEOUTS = { retries: 2, quickMs: 45_000 };

/** Whether every other request to this model would meet the same refusal. */
export function stopsModel(error: CallError): boolean {
  return error.kind === 'model' || (error.details.retryAfterMs ?? 0) > LONGEST_RETRY_AFTER_MS;
}

export function mayPass({ kind }: CallError): boolean {
  return kind === 'transient' || kind === 'timeout' || kind === 'rate-limit';
}

/** One call's failures so far. */
export class Tries {
  /** All of them, an outage's included. */
  failures = 0;
  firstFailedAt = Infinity;
  /** Those that count against the call itself. */
  readonly own = { transient: 0, timeout: 0, 'rate-limit': 0 };

  record(): void {
    this.failures++;
    this.firstFailedAt = Math.min(this.firstFailedAt, performance.now());
  }

  /** Counts a failure against the call, and gives the wait before its next try, or null to give up. */
  blame(error: CallError, tookMs: number, maxRetries: number): number | null {
    const kind = error.kind as keyof Tries['own'];
    const allowed = {
      transient: maxRetries,
      timeout: Math.min(maxRetries, tookMs < TIMEOUTS.quickMs ? TIMEOUTS.retries : 1),
      'rate-limit': RATE_LIMIT_RETRIES,
    }[kind];
    const retries = this.own[kind]++;
    if (retries >= allowed) return null;
    const { retryAfterMs = 0 } = error.details;
    // The provider has said when, and the pace keeps the retries apart.
    if (kind === 'rate-limit' && retries === 0 && retryAfterMs > 0) return retryAfterMs + CLOCK_MARGIN_MS;
    const backOff = Math.min(LONGEST_DELAY_MS, FIRST_DELAY_MS * 2 ** retries);
    return retryAfterMs + backOff * (0.5 + Math.random() / 2);
  }
}
