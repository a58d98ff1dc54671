import { readAnswer } from '#core/agents/read-answer';
import { type Connection, withoutSecrets } from '#core/agents/targets';
import { CallError } from '#core/models/call-error';
import { kindOfStatus, retryAfterMs, transportFailure } from '#providers/http/failures';
import { guardedFetch } from '#providers/http/fetch';
import { scrubbed } from './scrubbed.ts';

/** One attempt at an HTTP agent's answer. Throws a CallError. */
export async function askHttpAgent(
  connection: Connection,
  { body, answerPointer }: { body: string; answerPointer: string },
  signal: AbortSignal,
): Promise<string> {
  try {
    const headers = {
      'content-type': 'application/json',
      accept: 'application/json, */*;q=0.5',
      ...connection.headers,
    };
    const response = await guardedFetch(connection.url, { method: 'POST', headers, body, signal });
    const { status } = response;
    const text = await response.text();
    if (response.ok) return withoutSecrets(readAnswer(text, answerPointer), connection, 'reply');
    const said = status < 400 ? 'Redirects are not followed: give the final URL.' : text;
    throw new CallError(kindOfStatus(status), `The agent answered HTTP ${status}. ${said}`.trim(), {
      retryAfterMs: retryAfterMs(response.headers),
    });
  } catch (error) {
    throw scrubbed(transportFailure(error), connection);
  }
}
