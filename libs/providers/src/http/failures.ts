import { messageOf } from '#core/errors';
import { CallError, type FailureKind } from '#core/models/call-error';

/** What a status means where the body says nothing more exact. */
export function kindOfStatus(status: number): FailureKind {
  if (status === 429) return 'rate-limit';
  if (status === 408 || status === 409 || status >= 500) return 'transient';
  return status < 400 || [401, 402, 403, 404].includes(status) ? 'model' : 'item';
}

export function retryAfterMs(headers: Headers | undefined): number | undefined {
  const exact = Number.parseFloat(headers?.get('retry-after-ms') ?? '');
  const after = headers?.get('retry-after') ?? '';
  const wait = exact || (/^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now());
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

/** A failure below HTTP, or a reply that could not be parsed, by its innermost cause. */
export function transportFailure(error: unknown, mayBeBilled = true): CallError {
  if (error instanceof CallError) return error;
  if (error instanceof Error && error.cause) return transportFailure(error.cause, mayBeBilled);
  // The parser's own message quotes a piece of the reply, which may be a piece of a key.
  if (error instanceof SyntaxError)
    return new CallError('transient', 'The reply is not valid JSON.', { mayBeBilled });
  const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  return new CallError('transient', `The connection failed: ${cause}`, { mayBeBilled });
}
