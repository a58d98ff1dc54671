export type DeliveryStatus = 'PENDING' | 'DELIVERED' | 'FAILED';

/** One try at a delivery. The receiver's reply is not kept, only its status. */
export interface DeliveryAttempt {
  /** ISO 8601. */
  at: string;
  httpStatus: number | null;
  error: string | null;
  durationMs: number;
}

const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 3_600_000;
const RETRY_FOR_MS = 24 * 3_600_000;

/** The receiver's way of saying that it wants no more. */
export const GONE = 410;

/** What follows the last of these attempts. A delivery is retried for a day from its first. */
export function afterAttempts(attempts: readonly DeliveryAttempt[]): {
  status: DeliveryStatus;
  retryInMs: number | null;
} {
  const { httpStatus = null, at = '' } = attempts.at(-1) ?? {};
  if (httpStatus !== null && httpStatus >= 200 && httpStatus < 300)
    return { status: 'DELIVERED', retryInMs: null };
  const tried = Date.parse(at) - Date.parse(attempts[0]?.at ?? at);
  if (httpStatus === GONE || tried >= RETRY_FOR_MS) return { status: 'FAILED', retryInMs: null };
  return {
    status: 'PENDING',
    retryInMs: Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** (attempts.length - 1)),
  };
}
