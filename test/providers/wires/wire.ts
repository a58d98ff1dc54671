import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';

class Rejection extends Error {}

/** Rejects the request with a 400, as the real provider would. */
export function demand(condition, message) {
  if (!condition) throw new Rejection(message);
}

export function onlyKeys(object, allowed) {
  for (const key of Object.keys(object)) demand(allowed.split(' ').includes(key), `Unknown field: ${key}`);
}

export function demandPortable(schema) {
  demand(!schema || schema.additionalProperties === false, 'additionalProperties must be false');
  return schema;
}

export function fileOfDataUrl(url) {
  const [, mediaType, base64] = /^data:([\w/]+);base64,([\w+/=]+)$/.exec(url) ?? [];
  demand(base64, 'Invalid data URL');
  return { mediaType, base64 };
}

/** Every reply uses 1,000 input tokens, of which 800 were cached, and 500 output tokens, of which 480 were thoughts. */
export const USAGE = { inputTokens: 1000, cacheReadTokens: 800, cacheWriteTokens: 0, outputTokens: 500 };

export const SIGNATURE = 'c2lnbmF0dXJl';

/**
 * A real HTTP server that speaks one provider's wire format. A `wire` checks each request and reads it into a
 * neutral call: `{ model, system, turns, files, temperature, cap, effort, schema, tools, results }`. `script` answers
 * with `{ text, stop, toolCalls }`, which the wire writes out, or with `{ status, headers, body }`.
 */
export class WireServer {
  script: (call: any) => any = () => ({ text: 'Hello' });
  calls: any[] = [];
  requests: any[] = [];
  key = 'canary-7731';
  origin = '';
  wire;
  server = createServer((request, response) => {
    this.answer(request).then(
      ({ status = 200, headers = {}, body }) => {
        response.writeHead(status, { 'content-type': 'application/json', ...headers });
        if (body === undefined) response.flushHeaders();
        else response.end(typeof body === 'string' ? body : JSON.stringify(body));
      },
      (error) => response.writeHead(error instanceof Rejection ? 400 : 500).end(error.message),
    );
  });

  constructor(wire) {
    this.wire = wire;
  }

  /** The input of `createProvider`, less a name. */
  get provider() {
    return { kind: this.wire.kind, baseUrl: this.origin + (this.wire.base ?? ''), apiKey: this.key };
  }

  async answer(request) {
    const { url, headers, method } = request;
    const text = await readText(request);
    this.requests.push({ url, headers, text });
    const key = this.wire.keyOf?.(headers) ?? headers.authorization?.replace('Bearer ', '');
    if (key !== this.key) return { status: 401, body: { error: { message: `Incorrect API key: ${key}` } } };
    const list = method === 'GET' && this.wire.lists[url.split('?')[0]];
    if (list) return { body: list };
    const path = this.wire.path.exec(url);
    if (!path) return { status: 404, body: `No route ${url}` };
    const body = JSON.parse(text);
    const call = { ...this.wire.read(body, headers, path[1]), body, headers };
    this.calls.push(call);
    const reply = await this.script(call);
    return 'status' in reply ? reply : { body: this.wire.write({ text: '', toolCalls: [], ...reply }) };
  }

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.origin = `http://127.0.0.1:${(this.server.address() as any).port}`;
    return this;
  }

  async stop() {
    this.server.closeAllConnections();
    await once(this.server.close(), 'close');
  }
}

export function useWire(wire) {
  const server = new WireServer(wire);
  const { script } = server;
  beforeAll(() => server.start());
  beforeEach(() => void Object.assign(server, { script, calls: [], requests: [] }));
  afterAll(() => server.stop());
  return server;
}
