import type { ProviderLimits } from '#core/models/provider';
import { exchange, type Patience, type WholeReply } from './exchange.ts';
import { refusalOf } from './refusals.ts';
import { withFilesStreamed } from './streamed-files.ts';

/** What every SDK sends through. A failure is classified here, where its status, headers and body are all at hand. */
export class Transport {
  private readonly patience: Patience;

  constructor({ timeoutSeconds }: ProviderLimits) {
    // A rare server sends its headers and then thinks in silence, so an admin's own deadline covers that wait.
    this.patience = { beforeContentMs: timeoutSeconds ? undefined : 25_000, withinContentMs: 10_000 };
  }

  async send(url: string | URL, init: RequestInit): Promise<WholeReply> {
    const reply = await exchange(url, withFilesStreamed(init), this.patience);
    if (reply.status < 300) return reply;
    throw refusalOf(
      reply.status,
      reply.body.toString(),
      new Headers(reply.headers as Record<string, string>),
    );
  }

  readonly fetch = async (url: string | URL | Request, init: RequestInit = {}): Promise<Response> => {
    const { body } = await this.send(url as string | URL, init);
    return new Response(body, { headers: { 'content-type': 'application/json' } });
  };
}
