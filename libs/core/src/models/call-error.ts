import type { Usage } from './messages.ts';

/**
 * Why a call failed, by what should happen next.
 * - `transient`, `timeout`, `rate-limit`: try again.
 * - `unsupported`: the model cannot take this input. That is its own limit, and scores 0.
 * - `item`: this request is refused, and others may not be.
 * - `model`: every request will be refused, as with a bad key, an unknown model or no credit.
 */
export type FailureKind = 'transient' | 'timeout' | 'rate-limit' | 'unsupported' | 'item' | 'model';

export interface FailureDetails {
  retryAfterMs?: number;
  /** Tokens that were billed although the call failed. */
  usage?: Usage | null;
  /** The request may have been served, and nothing says at what cost. */
  mayBeBilled?: boolean;
}

export class CallError extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly details: FailureDetails = {},
  ) {
    super(message);
  }
}
