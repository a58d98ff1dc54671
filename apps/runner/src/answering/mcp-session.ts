import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import {
  StreamableHTTPClientTransport,
  StreamableHTTPError,
} from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import { type CallToolResult, CallToolResultSchema, McpError } from '@modelcontextprotocol/sdk/types.js';
import { type Connection, withoutSecrets } from '#core/agents/targets';
import type { ToolOutput } from '#core/agents/tool-loop';
import { messageOf } from '#core/errors';
import { CallError } from '#core/models/call-error';
import type { ToolDefinition } from '#core/models/messages';
import { kindOfStatus, transportFailure } from '#providers/http/failures';
import { streamingFetch } from '#providers/http/fetch';
import { scrubbed } from './scrubbed.ts';

/** The caller's signal is the only deadline. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;
const GOODBYE_MS = 2000;
const MOST_PAGES = 100;

/** A server's output schemas hold its own regular expressions, which must not run on the event loop. */
const unchecked = {
  getValidator: () => (data: unknown) => ({
    valid: true as const,
    data: data as never,
    errorMessage: undefined,
  }),
};

/** Declines the stream of unasked messages, which would hold a connection for each session. */
const fetchReplies: typeof streamingFetch = (url, init) =>
  init?.method === 'GET' && !new Headers(init.headers).has('last-event-id')
    ? Promise.resolve(new Response(null, { status: 405 }))
    : streamingFetch(url, init);

function failureOf(error: unknown): CallError {
  if (error instanceof McpError) return new CallError('model', error.message);
  if (!(error instanceof StreamableHTTPError)) return transportFailure(error);
  const status = error.code ?? -1;
  return new CallError(kindOfStatus(status), status > 0 ? `HTTP ${status}. ${error.message}` : error.message);
}

function textOf({ content, structuredContent }: CallToolResult): string {
  if (content.length === 0 && structuredContent) return JSON.stringify(structuredContent);
  return content
    .map((block) => {
      if (block.type === 'text') return block.text;
      if (block.type === 'resource_link') return `${block.name}: ${block.uri}`;
      if (block.type === 'resource' && 'text' in block.resource) return block.resource.text;
      return `[The tool's ${block.type} content is left out.]`;
    })
    .join('\n');
}

/** One session with an MCP server, over Streamable HTTP. Each method makes one attempt, and throws a CallError. */
export class McpSession {
  private readonly client = new Client({ name: 'assay', version: '1' }, { jsonSchemaValidator: unchecked });
  private readonly transport: StreamableHTTPClientTransport;

  private constructor(private readonly connection: Connection) {
    this.transport = new StreamableHTTPClientTransport(new URL(connection.url), {
      fetch: fetchReplies,
      requestInit: { headers: connection.headers },
    });
  }

  static async open(connection: Connection, signal: AbortSignal): Promise<McpSession> {
    const session = new McpSession(connection);
    await session.attempt(signal, (options) => session.client.connect(session.transport, options));
    return session;
  }

  listTools(signal: AbortSignal): Promise<ToolDefinition[]> {
    return this.attempt(signal, async (options) => {
      const found: ToolDefinition[] = [];
      let cursor: string | undefined;
      for (let page = 0; page === 0 || (cursor && page < MOST_PAGES); page++) {
        const { tools, nextCursor } = await this.client.listTools({ cursor }, options);
        for (const { name, description = '', inputSchema } of tools)
          found.push({ name, description, parameters: inputSchema });
        cursor = nextCursor;
      }
      return found;
    });
  }

  async callTool(name: string, input: Record<string, unknown>, signal: AbortSignal): Promise<ToolOutput> {
    const { text, isError } = await this.attempt(signal, async (options) => {
      try {
        const request = { method: 'tools/call', params: { name, arguments: input } };
        const result = await this.client.request(request, CallToolResultSchema, options);
        return { text: textOf(result), isError: result.isError ?? false };
      } catch (error) {
        // The server's own refusal, such as of wrong arguments, is for the model to read.
        if (!(error instanceof McpError) || options.signal?.aborted) throw error;
        return { text: messageOf(error), isError: true };
      }
    });
    return { text: withoutSecrets(text, this.connection, isError ? 'error' : 'reply'), isError };
  }

  /** Never fails: a server that cannot be told will time the session out. */
  async close(): Promise<void> {
    const giveUp = setTimeout(() => void this.client.close(), GOODBYE_MS);
    await this.transport.terminateSession().catch(() => {});
    clearTimeout(giveUp);
    await this.client.close();
  }

  private async attempt<T>(signal: AbortSignal, work: (options: RequestOptions) => Promise<T>): Promise<T> {
    // The SDK reports a reply that broke off only here, and would go on waiting for it.
    const broken = new AbortController();
    this.client.onerror = (error) => broken.abort(error);
    // Its notifications take no signal, so only closing ends one that hangs.
    const close = (): void => void this.close();
    signal.addEventListener('abort', close);
    try {
      return await work({ signal: AbortSignal.any([signal, broken.signal]), timeout: NO_TIMEOUT_MS });
    } catch (error) {
      throw scrubbed(failureOf(broken.signal.reason ?? error), this.connection);
    } finally {
      signal.removeEventListener('abort', close);
    }
  }
}
