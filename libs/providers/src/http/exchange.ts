import type { IncomingHttpHeaders } from 'node:http';
import type { Dispatcher } from 'undici';
import { formatBytes, LIMITS } from '#core/limits';
import { CallError } from '#core/models/call-error';
import { transportFailure } from './failures.ts';
import { NO_DEADLINES, routeTo } from './routes.ts';

export interface WholeReply {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer<ArrayBuffer>;
}

/** How long a reply whose headers have come may be silent, before its content begins and after. */
export interface Patience {
  beforeContentMs?: number;
  withinContentMs?: number;
}

/** Some providers send white space to keep a connection open while the model thinks. */
const isContent = (byte: number): boolean => byte > 0x20;

export function checkReplySize(bytes: number): void {
  if (bytes <= LIMITS.providerReplyBytes) return;
  throw new CallError('item', `The reply is over the limit of ${formatBytes(LIMITS.providerReplyBytes)}.`, {
    mayBeBilled: true,
  });
}

/** Gathers one reply. undici's lowest interface makes no stream, which is most of the cost of a short call. */
class Collector implements Dispatcher.DispatchHandler {
  private controller?: Dispatcher.DispatchController;
  private status = 0;
  private headers: IncomingHttpHeaders = {};
  private readonly chunks: Buffer[] = [];
  private size = 0;
  private begun = false;
  private ended = false;
  private silence?: NodeJS.Timeout;

  constructor(
    private readonly signal: AbortSignal | null | undefined,
    private readonly patience: Patience,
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
    if (status >= 200) this.awaitMore();
  }

  onResponseData(_controller: unknown, chunk: Buffer): void {
    checkReplySize((this.size += chunk.length));
    this.chunks.push(chunk);
    this.begun ||= chunk.some(isContent);
    this.awaitMore();
  }

  onResponseEnd(): void {
    this.release();
    this.resolve({ status: this.status, headers: this.headers, body: Buffer.concat(this.chunks, this.size) });
  }

  onResponseError(_controller: unknown, error: Error): void {
    this.release();
    // Without a controller, no connection was made and nothing was sent.
    this.reject(this.controller ? error : transportFailure(error, false));
  }

  /** Most replies come whole in one read, and so never need a timer. */
  private awaitMore(): void {
    process.nextTick(() => this.ended || this.restartTimer());
  }

  private restartTimer(): void {
    clearTimeout(this.silence);
    const ms = this.begun ? this.patience.withinContentMs : this.patience.beforeContentMs;
    if (ms === undefined) return;
    this.silence = setTimeout(() => {
      const message = `The reply stalled: no more of it came within a deadline of ${ms / 1000} s.`;
      this.controller?.abort(new CallError('timeout', message, { mayBeBilled: true }));
    }, ms);
  }

  private release(): void {
    this.ended = true;
    clearTimeout(this.silence);
    this.signal?.removeEventListener('abort', this);
  }
}

const plainForms = new WeakMap<Headers, Record<string, string>>();

/** The hot path sends one unchanging Headers object with every call, so it is read once. */
function plainHeaders(given: RequestInit['headers']): Record<string, string> {
  const headers = given instanceof Headers ? given : new Headers(given);
  const plain = plainForms.get(headers) ?? Object.fromEntries(headers);
  plainForms.set(headers, plain);
  return plain;
}

/** One request and its whole reply, by the rules that `guardedFetch` states. */
export function exchange(
  address: string | URL,
  init: RequestInit,
  patience: Patience = {},
): Promise<WholeReply> {
  return new Promise((resolve, reject) => {
    init.signal?.throwIfAborted();
    const url = new URL(address);
    const request = {
      origin: url.origin,
      path: url.pathname + url.search,
      method: init.method?.toUpperCase() ?? 'GET',
      headers: plainHeaders(init.headers),
      body: init.body as string | Uint8Array | undefined,
      // A proxy that forwards plain HTTP is not given its agent's.
      ...NO_DEADLINES,
    };
    routeTo(url).dispatch(request, new Collector(init.signal, patience, resolve, reject));
  });
}
