import type { IncomingHttpHeaders } from 'node:http';
import type { Dispatcher } from 'undici';
import { formatBytes, LIMITS } from '#core/limits';
import { CallError } from '#core/models/call-error';
import { routeTo } from './routes.ts';

export interface WholeReply {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer<ArrayBuffer>;
}

export function checkReplySize(bytes: number): void {
  if (bytes <= LIMITS.providerReplyBytes) return;
  throw new CallError('item', `The reply is over the limit of ${formatBytes(LIMITS.providerReplyBytes)}.`);
}

/** Gathers one reply. undici's lowest interface makes no stream, which is most of the cost of a short call. */
class Collector implements Dispatcher.DispatchHandler {
  private controller?: Dispatcher.DispatchController;
  private status = 0;
  private headers: IncomingHttpHeaders = {};
  private readonly chunks: Buffer[] = [];
  private size = 0;

  constructor(
    private readonly signal: AbortSignal | null | undefined,
    private readonly resolve: (reply: WholeReply) => void,
    private readonly reject: (error: unknown) => void,
  ) {
    signal?.addEventListener('abort', this);
  }

  /** Rejects at once, since a request that is still connecting has no controller yet. */
  handleEvent(): void {
    this.controller?.abort(this.signal?.reason as Error);
    this.reject(this.signal?.reason);
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.controller = controller;
    if (this.signal?.aborted) this.handleEvent();
  }

  onResponseStart(_controller: unknown, status: number, headers: IncomingHttpHeaders): void {
    this.status = status;
    this.headers = headers;
  }

  onResponseData(_controller: unknown, chunk: Buffer): void {
    checkReplySize((this.size += chunk.length));
    this.chunks.push(chunk);
  }

  onResponseEnd(): void {
    this.signal?.removeEventListener('abort', this);
    this.resolve({ status: this.status, headers: this.headers, body: Buffer.concat(this.chunks, this.size) });
  }

  onResponseError(_controller: unknown, error: Error): void {
    this.signal?.removeEventListener('abort', this);
    this.reject(error);
  }
}

/** One request and its whole reply, by the rules that `guardedFetch` states. */
export function exchange(address: string | URL, init: RequestInit): Promise<WholeReply> {
  return new Promise((resolve, reject) => {
    init.signal?.throwIfAborted();
    const url = new URL(address);
    const request = {
      origin: url.origin,
      path: url.pathname + url.search,
      method: init.method ?? 'GET',
      headers: Object.fromEntries(init.headers instanceof Headers ? init.headers : new Headers(init.headers)),
      body: init.body as string | Uint8Array | undefined,
    };
    routeTo(url).dispatch(request, new Collector(init.signal, resolve, reject));
  });
}
