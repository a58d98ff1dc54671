import type { CallError } from '#core/models/call-error';

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 15 * 60_000;

/** Each try after a time-out costs a whole deadline, and may be billed. */
const TIMEOUT_RETRIES = 2;

/** How long to wait before trying a failed call again, or null to give up. `retries` have been made already. */
export function retryDelayMs(error: CallError, retries: number, maxRetries: number): number | null {
  const { retryAfterMs = 0 } = error.details;
  const allowed = {
    transient: maxRetries,
    timeout: Math.min(maxRetries, TIMEOUT_RETRIES),
    'rate-limit': 100,
    unsupported: 0,
    item: 0,
    model: 0,
  }[error.kind];
  if (retries >= allowed || retryAfterMs > LONGEST_RETRY_AFTER_MS) return null;
  const backOff = Math.min(LONGEST_DELAY_MS, FIRST_DELAY_MS * 2 ** retries);
  return retryAfterMs + backOff * (0.5 + Math.random() / 2);
}

/** Whether every other request to this model would meet the same refusal. */
export function stopsModel(error: CallError): boolean {
  return error.kind === 'model' || (error.details.retryAfterMs ?? 0) > LONGEST_RETRY_AFTER_MS;
}
