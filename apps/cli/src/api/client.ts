import { createWriteStream } from 'node:fs';
import { Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { Refusal } from '../exit.ts';
import { writeWhole } from '../files.ts';
import type { TypedDocumentString } from '../generated/api.ts';
import { withAdvice } from './advice.ts';

/** A refusal by the server. One that could not be reached is UNAVAILABLE. */
export class ApiError extends Refusal {
  constructor(
    message: string,
    readonly code: string | undefined,
  ) {
    super(message);
  }
}

export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  error instanceof ApiError && codes.includes(error.code ?? '');

const refusalBody = z.object({
  errors: z.array(
    z.object({ message: z.string(), extensions: z.object({ code: z.string() }).partial().optional() }),
  ),
});

/** Assay's public API, with one key. */
export class Api {
  constructor(
    readonly url: string,
    private readonly key: string,
    private readonly signal?: AbortSignal,
  ) {}

  /** The same server, for calls that must go through even after Ctrl-C. */
  despiteInterruption(): Api {
    return new Api(this.url, this.key, AbortSignal.timeout(60_000));
  }

  async ask<Result, Variables>(
    operation: TypedDocumentString<Result, Variables>,
    variables: Variables,
  ): Promise<Result> {
    const body = JSON.stringify({ query: operation.toString(), variables });
    return (await this.post<{ data: Result }>('/graphql', 'application/json', body)).data;
  }

  /** Streams a file to the server, and gives its document's id. */
  async upload(name: string, content: Blob): Promise<string> {
    const path = `/documents?name=${encodeURIComponent(name)}`;
    return (await this.post<{ id: string }>(path, 'application/octet-stream', content)).id;
  }

  /** Streams what a signed URL holds into `target`. */
  async download(url: string, target: Writable): Promise<void> {
    const response = await this.reaching(url, () => fetch(url, { signal: this.signal }));
    if (!response.ok || !response.body)
      throw this.refusalIn(response, await response.json().catch(() => null));
    const bytes = Readable.fromWeb(response.body);
    await this.reaching(url, () => pipeline(bytes, target, { end: target !== process.stdout }));
  }

  save(url: string, file: string): Promise<void> {
    return writeWhole(file, (draft) => this.download(url, createWriteStream(draft)));
  }

  private async post<Reply>(path: string, type: string, body: string | Blob): Promise<Reply> {
    const headers = { authorization: `Bearer ${this.key}`, 'content-type': type };
    // Following a redirect would turn the request into a GET, and hold a whole upload in memory.
    const request = { method: 'POST', headers, body, redirect: 'error', signal: this.signal } as const;
    const response = await this.reaching(this.url, () => fetch(this.url + path, request));
    const isJson = response.headers.get('content-type')?.includes('json');
    const reply = isJson ? await this.reaching(this.url, () => response.json()) : null;
    if (!response.ok || !reply || refusalBody.safeParse(reply).success) throw this.refusalIn(response, reply);
    return reply as Reply;
  }

  private async reaching<T>(url: string, call: () => Promise<T>): Promise<T> {
    try {
      return await call();
    } catch (error) {
      const failure = error as Error;
      if (!(error instanceof TypeError) && failure.name !== 'TimeoutError') throw error;
      const { code, message } = (failure.cause ?? failure) as NodeJS.ErrnoException;
      throw new ApiError(`Cannot reach Assay at ${new URL(url).origin} (${message || code}).`, 'UNAVAILABLE');
    }
  }

  private refusalIn({ status }: Response, reply: unknown): ApiError {
    const [first] = refusalBody.safeParse(reply).data?.errors ?? [];
    if (first) return new ApiError(withAdvice(first.message, first.extensions?.code), first.extensions?.code);
    return new ApiError(
      `${this.url} answered with status ${status}, and not as Assay does.`,
      status >= 500 ? 'UNAVAILABLE' : undefined,
    );
  }
}
