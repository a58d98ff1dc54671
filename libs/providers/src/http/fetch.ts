import { Agent, type Dispatcher, request } from 'undici';
import { CallError } from '#core/models/call-error';
import { formatBytes, LIMITS } from '#core/limits';

/** Each call has its own deadline, which may be longer than undici's five minutes. */
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

async function readCapped(body: Dispatcher.ResponseData['body']): Promise<Buffer<ArrayBuffer>> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LIMITS.providerReplyBytes) {
      throw new CallError(
        'item',
        `The reply is over the limit of ${formatBytes(LIMITS.providerReplyBytes)}.`,
      );
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size);
}

/**
 * The `fetch` that SDKs are given. It takes about half the CPU of Node's own, caps the reply, and follows no
 * redirect, so a key goes only to the address that it was stored with.
 */
export async function providerFetch(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const { statusCode, headers, body } = await request(url as string | URL, {
    dispatcher,
    method: init.method,
    headers: init.headers as Headers,
    body: init.body as string | undefined,
    signal: init.signal,
  });
  const bytes = await readCapped(body);
  return new Response(bytes.length > 0 ? bytes : null, {
    status: statusCode,
    headers: headers as Record<string, string>,
  });
}
