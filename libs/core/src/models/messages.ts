/** What is said to a model and what it says back, whatever its provider. */

export type Part =
  | { type: 'text'; text: string }
  | { type: 'image'; mediaType: string; data: Buffer }
  | { type: 'pdf'; name: string; data: Buffer; pages?: number };

export interface ToolDefinition {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: Record<string, unknown>;
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON text, as the model wrote it: it may not parse. */
  arguments: string;
}

export interface ToolResult {
  callId: string;
  name: string;
  text: string;
  isError: boolean;
}

export type Message =
  | { role: 'user'; parts: Part[] }
  | { role: 'assistant'; text: string; toolCalls?: ToolCall[]; echo?: unknown }
  | { role: 'tool'; results: ToolResult[] };

export interface ModelRequest {
  system: string | null;
  messages: Message[];
  tools?: ToolDefinition[];
  /** Asks for JSON of this shape, by structured output where the provider has it. */
  replySchema?: { name: string; schema: Record<string, unknown> };
}

/** A refusal or a cut-off answer is the model's own doing: it is scored as it stands, and marked. */
export type StopReason = 'COMPLETE' | 'TRUNCATED' | 'REFUSED';

export interface Usage {
  /** All input, cached or not. */
  inputTokens: number;
  /** The parts of the input that were read from, and written to, the provider's cache. */
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** All output, reasoning included. */
  outputTokens: number;
  /** Where the provider itself says what it charged. */
  reportedCostUsd?: number;
}

export interface ModelReply {
  /** Without the model's reasoning. */
  text: string;
  stopReason: StopReason;
  toolCalls: ToolCall[];
  /** The provider's own form of this reply, which a tool loop must send back unchanged. */
  echo?: unknown;
  /** Null where the provider does not count. */
  usage: Usage | null;
}

export function userText(text: string): Message {
  return { role: 'user', parts: [{ type: 'text', text }] };
}
