import { Webhook } from 'standardwebhooks';
import { messageOf } from '#core/errors';
import type { DeliveryAttempt } from '#core/webhooks/delivery';
import { streamingFetch } from '#providers/http/fetch';
import type { RunEvent } from '#storage/events/run-event.repository';
import { cloudEventOf } from './cloud-event.ts';

export const ATTEMPT_DEADLINE_MS = 10_000;

/** One try, signed to the Standard Webhooks specification. Whatever goes wrong becomes the attempt's error. */
export async function postEvent(
  url: string,
  secret: () => string,
  event: RunEvent,
): Promise<DeliveryAttempt> {
  const now = new Date();
  const attempt = (httpStatus: number | null, error: string | null): DeliveryAttempt => ({
    at: now.toISOString(),
    httpStatus,
    error,
    durationMs: Date.now() - now.getTime(),
  });
  const signal = AbortSignal.timeout(ATTEMPT_DEADLINE_MS);
  try {
    const body = JSON.stringify(cloudEventOf(event));
    const headers = {
      'content-type': 'application/cloudevents+json',
      'webhook-id': event.id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': new Webhook(secret()).sign(event.id, now, body),
    };
    const response = await streamingFetch(url, { method: 'POST', headers, body, signal });
    await response.body?.cancel();
    const redirected = response.status >= 300 && response.status < 400;
    return attempt(
      response.status,
      response.ok ? null : `HTTP ${response.status}${redirected ? ': redirects are not followed' : ''}.`,
    );
  } catch (error) {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    return attempt(
      null,
      signal.aborted ? `No reply within ${ATTEMPT_DEADLINE_MS / 1000} s.` : messageOf(cause),
    );
  }
}
