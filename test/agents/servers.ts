// The services that an agent under test talks to, as real local servers.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { z } from 'zod';

/** Listens for a file's tests, and calls `reset` before each. */
function useServer(state, path, handle, reset) {
  const server = createServer((request, response) => void handle(request, response));
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    state.url = `http://127.0.0.1:${(server.address() as any).port}${path}`;
  });
  beforeEach(() => void Object.assign(state, reset()));
  afterAll(() => {
    server.closeAllConnections();
    server.close();
  });
  return state;
}

/** An HTTP agent. `script` is given each call, and returns `{ status, headers, body }`. */
export function useHttpAgent() {
  const agent: any = {};
  const handle = async (request, response) => {
    const call = { url: request.url, headers: request.headers, body: JSON.parse(await readText(request)) };
    agent.calls.push(call);
    const { status = 200, headers = {}, body } = await agent.script(call);
    response.writeHead(status, headers).end(JSON.stringify(body));
  };
  return useServer(agent, '/ask', handle, () => ({ calls: [], script: () => ({ body: { answer: 'ok' } }) }));
}

export const STOCK = { bolts: 412, nuts: 77, washers: 9 };
export const MCP_KEY = 'Bearer canary-mcp-7731';

/** A warehouse on the official SDK, with sessions. It wants MCP_KEY, and echoes any other. */
export function useWarehouse() {
  const warehouse: any = { sessions: new Map() };
  const said = (text) => ({ content: [{ type: 'text' as const, text }] });

  async function newSession() {
    const server = new McpServer({ name: 'warehouse', version: '1' });
    let count = 0;
    let response;
    const tools = {
      'stock.level': ({ item }) => {
        if (!(item in STOCK)) throw new Error(`No item is called ${item}.`);
        return said(String(STOCK[item]));
      },
      count: () => said(String(++count)),
      hang: () => new Promise(() => {}),
      crash: () => new Promise(() => setTimeout(() => response.destroy(), 50)),
      empty_shelves: () => said('Done.'),
    };
    for (const [name, run] of Object.entries(tools)) {
      server.registerTool(
        name,
        { description: `Does ${name}.`, inputSchema: { item: z.string() } },
        (input): any => {
          warehouse.calls.push(name);
          return run(input);
        },
      );
    }
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void warehouse.sessions.set(id, handle),
      onsessionclosed: (id) => void warehouse.sessions.delete(id),
    });
    const handle = (request, reply, body) => transport.handleRequest(request, (response = reply), body);
    await server.connect(transport);
    return handle;
  }

  const handle = async (request, response) => {
    const { authorization, 'mcp-session-id': id } = request.headers;
    if (authorization !== MCP_KEY) return response.writeHead(401).end(`Unknown key ${authorization}`);
    const body = request.method === 'POST' ? JSON.parse(await readText(request)) : undefined;
    if (body?.method === 'tools/call' && warehouse.throttles-- > 0) return response.writeHead(429).end();
    return (warehouse.sessions.get(id) ?? (await newSession()))(request, response, body);
  };
  return useServer(warehouse, '/mcp', handle, () => ({ calls: [], throttles: 0 }));
}
