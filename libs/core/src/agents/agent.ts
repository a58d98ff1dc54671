import type { ProviderLimits } from '../models/provider.ts';
import type { Target } from './targets.ts';

/** A tool with a fixed reply, for repeatable tests. */
export interface StubTool {
  name: string;
  description: string;
  /** A JSON Schema, as text. */
  parameters: string;
  reply: string;
}

/** Those that are left out take their defaults. */
type CallLimits = Partial<Omit<ProviderLimits, 'tokensPerMinute'>>;

export interface McpServer extends Target, Pick<CallLimits, 'maxConcurrency'> {
  allowedTools: string[];
}

export interface AgentEndpoint extends Target, CallLimits {
  bodyTemplate: string;
  answerPointer: string;
}

export interface AgentTools {
  stubTools: StubTool[];
  mcpServers: McpServer[];
  /** How many times the model may be called for one answer. */
  maxSteps: number;
  /** How long the model and the tools may work on one answer, not counting waits for a turn. */
  maxSeconds: number;
}

export const DEFAULT_CAPS = { maxSteps: 10, maxSeconds: 600 };

/** An agent as a run freezes it. It holds no secret. */
export interface AgentSpec {
  id: string;
  name: string;
  systemPrompt: string | null;
  defaultModel: string | null;
  tools?: AgentTools;
  /** Makes it an HTTP agent, which has no model and no tools. */
  endpoint?: AgentEndpoint;
}

/** MCP allows dots and slashes in a tool's name, and providers do not. */
export function nameForModel(toolName: string): string {
  return toolName.replaceAll(/[^\w-]/g, '_').replace(/^(?=[\d-])/, '_');
}
