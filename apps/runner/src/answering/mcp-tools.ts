import type { AgentSpec, McpServer } from '#core/agents/agent';
import type { Connection } from '#core/agents/targets';
import type { Tool, ToolOutput } from '#core/agents/tool-loop';
import { quoted, quotedList } from '#core/errors';
import { CallError } from '#core/models/call-error';
import type { ToolDefinition } from '#core/models/messages';
import type { ActiveRun, CallScope } from '../calls/call-scope.ts';
import type { AgentConnections } from './agent-connections.ts';
import type { McpSession } from './mcp-session.ts';

const HANDSHAKE = { timeoutSeconds: 30, maxRetries: 3 };
/** The agent's `maxSeconds` is a tool call's only deadline. */
const TOOL_CALL = { timeoutSeconds: 86_400, maxRetries: 0 };
const DEFAULT_CONCURRENCY = 16;

/** Each server's allowed tools, listed once for a run, so that every answer is offered the same. */
const listings = new WeakMap<ActiveRun, Map<string, ToolDefinition[]>>();

async function openSession(connection: Connection, signal: AbortSignal): Promise<McpSession> {
  return (await import('./mcp-session.ts')).McpSession.open(connection, signal);
}

/** One MCP server's tools for one answer. Its session is that answer's alone, so no state passes between entries. */
export class McpTools {
  private session: McpSession | undefined;

  constructor(
    private readonly agent: AgentSpec,
    private readonly server: McpServer,
    private readonly connections: AgentConnections,
    private readonly scope: CallScope,
  ) {}

  async list(): Promise<Tool[]> {
    const listed = listings.get(this.scope.run) ?? new Map<string, ToolDefinition[]>();
    listings.set(this.scope.run, listed);
    const key = this.server.connectionId;
    const definitions =
      listed.get(key) ??
      (await this.reach(HANDSHAKE, async (connection, signal) => {
        const allowed = listed.get(key) ?? (await this.fetchAllowed(connection, signal));
        listed.set(key, allowed);
        return allowed;
      }));
    return definitions.map((tool) => ({
      ...tool,
      call: (input) => this.call(tool.name, input),
    }));
  }

  close(): void {
    void this.session?.close();
  }

  private async fetchAllowed(connection: Connection, signal: AbortSignal): Promise<ToolDefinition[]> {
    const session = await openSession(connection, signal);
    const offered = await session.listTools(signal).finally(() => void session.close());
    return this.server.allowedTools.map((allowed) => {
      const tool = offered.find(({ name }) => name === allowed);
      if (tool) return tool;
      const names = quotedList(offered.map(({ name }) => name));
      throw new CallError('model', `It has no tool ${quoted(allowed)}. Its tools are ${names}.`);
    });
  }

  /** A call that may have reached the tool is never sent again: the tool may act on the world. */
  private async call(name: string, input: Record<string, unknown>): Promise<ToolOutput> {
    const session = (this.session ??= await this.reach(HANDSHAKE, openSession));
    return this.reach(TOOL_CALL, (_connection, signal) =>
      session.callTool(name, input, signal).catch((error: unknown) => {
        const isFinal = error instanceof CallError && error.kind !== 'rate-limit';
        throw isFinal ? new CallError('item', error.message) : error;
      }),
    ).catch((error: unknown) => {
      if (!(error instanceof CallError) || error.kind !== 'timeout') throw error;
      throw new CallError(
        'item',
        `The tool ${quoted(name)} had not replied when the agent's \`maxSeconds\` ran out.`,
      );
    });
  }

  private reach<T>(
    patience: typeof HANDSHAKE,
    attempt: (connection: Connection, signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const { agent, server } = this;
    const limits = { ...patience, maxConcurrency: server.maxConcurrency ?? DEFAULT_CONCURRENCY };
    return this.connections
      .call({ agent, target: server, limits }, this.scope, attempt)
      .catch((error: unknown) => {
        if (!(error instanceof CallError)) throw error;
        throw new CallError(error.kind, `The MCP server ${server.url} failed. ${error.message}`);
      });
  }
}
