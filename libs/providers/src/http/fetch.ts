import { fetch } from 'undici';
import { checkReplySize, exchange } from './exchange.ts';
import { routeTo } from './routes.ts';

/**
 * A `fetch` for any address that a user gave. It refuses link-local and metadata addresses, uses the environment's
 * proxy, reads the whole reply up to the stated limit, and returns a redirect instead of following it, so a secret
 * goes only to the address that it was stored with. `transportFailure` classifies what it throws.
 */
export async function guardedFetch(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const { status, headers, body } = await exchange(url as string | URL, init);
  return new Response(body.length > 0 ? body : null, { status, headers: headers as Record<string, string> });
}

/** As `guardedFetch`, for a reply that is read as it comes, such as server-sent events. */
export async function streamingFetch(url: string | URL, init: RequestInit = {}): Promise<Response> {
  const dispatcher = routeTo(new URL(url));
  const response = await fetch(url, { ...(init as object), dispatcher, redirect: 'manual' });
  let size = 0;
  const cap = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      checkReplySize((size += chunk.length));
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(cap), {
    status: response.status,
    headers: [...response.headers],
  });
}
