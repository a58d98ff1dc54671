import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import type { RequestHandler } from 'express';
import { log } from '#config/log';
import { instruments } from '#config/telemetry/metrics';
import { tracing } from '#config/telemetry/traces';

/** What is logged of a request. Its query string, body and headers never are. */
interface RequestFacts {
  requestId: string;
  callerId?: string;
  /** The GraphQL root fields that it called. */
  fields?: string[];
  runId?: string;
}

const current = new AsyncLocalStorage<RequestFacts>();

/** The HTTP request or WebSocket operation that is being served, if any. */
export const currentRequest = (): RequestFacts | undefined => current.getStore();

function logRequest(facts: RequestFacts, method: string, route: string, status: number, ms: number): void {
  log.info({ ...facts, method, route, status, ms: Math.round(ms) }, 'Request');
}

/** Gives an operation on a WebSocket an id and a line in the log, as if it were a request of its own. */
export class SocketOperation {
  readonly facts: RequestFacts = { requestId: randomUUID() };
  private readonly startedAt = performance.now();

  /** A subscription is logged once it is open. */
  async serve<T>(work: () => T | Promise<T>): Promise<T> {
    try {
      return await current.run(this.facts, work);
    } finally {
      this.end(200);
    }
  }

  end(status: number): void {
    logRequest(this.facts, 'WS', '/graphql', status, performance.now() - this.startedAt);
  }
}

/** Gives each request an id, a line in the log, a time in the metrics and a span. */
export const observeRequests: RequestHandler = (request, response, next) => {
  const { method, path, headers } = request;
  const given = request.get('x-request-id') ?? '';
  const facts: RequestFacts = { requestId: /^[\w.-]{1,64}$/.test(given) ? given : randomUUID() };
  response.setHeader('X-Request-Id', facts.requestId);
  if (path.startsWith('/health/')) return current.run(facts, next);

  const startedAt = performance.now();
  const endSpan = tracing?.begin(method, { 'http.request.method': method }, headers);
  response.once('close', () => {
    const ms = performance.now() - startedAt;
    // The route's pattern, since a path could make any number of series.
    const route =
      path === '/graphql' ? path : String((request.route as { path?: string } | undefined)?.path ?? 'none');
    // 499, as proxies log a reply that was cut short.
    const status = response.writableFinished ? response.statusCode : 499;
    logRequest(facts, method, route, status, ms);
    instruments?.requestSeconds.observe({ route, status }, ms / 1000);
    const attributes = {
      'http.route': route,
      'http.response.status_code': status,
      'assay.request.id': facts.requestId,
      'assay.fields': facts.fields,
      'assay.run.id': facts.runId,
    };
    endSpan?.(status >= 500, attributes, `${method} ${route}`);
  });
  current.run(facts, next);
};
