import { quoted, quotedList } from '../errors.ts';
import { formatBytes, LIMITS } from '../limits.ts';
import { CallError } from '../models/call-error.ts';
import type { ModelReply, ModelRequest, ToolDefinition, ToolResult } from '../models/messages.ts';
import { isObject } from '../scorers/json/fields.ts';
import { type AgentTools, nameForModel, type StubTool } from './agent.ts';
import type { ToolStep, ToolUse } from './transcript.ts';

export type ToolOutput = Pick<ToolResult, 'text' | 'isError'>;

export interface Tool extends ToolDefinition {
  /** Gives the tool's own error as its output, and throws a CallError where it could not be asked. */
  call(input: Record<string, unknown>): Promise<ToolOutput>;
}

export interface LoopContext extends Pick<AgentTools, 'maxSteps' | 'maxSeconds'> {
  tools: Tool[];
  ask(request: ModelRequest): Promise<ModelReply>;
  /** How long the model and the tools have worked so far. The caller cuts short a call that passes `maxSeconds`. */
  workedMs(): number;
  /** Filled as the loop goes, so that the caller has it after a failure too. */
  steps: ToolStep[];
}

const CALLS_A_STEP = 100;

export function stubbed({ name, description, parameters, reply }: StubTool): Tool {
  return {
    name,
    description,
    parameters: { type: 'object', ...(JSON.parse(parameters) as object) },
    call: () => Promise.resolve({ text: reply, isError: false }),
  };
}

function inputOf({ arguments: text }: ToolUse): unknown {
  try {
    return JSON.parse(text.trim() || '{}');
  } catch {
    return null;
  }
}

/** Time may have gone to a slow tool or provider, so running out of it is no fault of the model's. */
function requireTime(loop: LoopContext): void {
  if (loop.workedMs() < loop.maxSeconds * 1000) return;
  throw new CallError('item', `The agent had not answered within its \`maxSeconds\` of ${loop.maxSeconds}.`);
}

async function outputOf(use: ToolUse, loop: LoopContext): Promise<ToolOutput> {
  const tool = loop.tools.find(({ name }) => name === use.name);
  if (!tool) {
    const names = quotedList(loop.tools.map(({ name }) => nameForModel(name)));
    return { text: `There is no tool ${quoted(use.name)}. The tools are ${names}.`, isError: true };
  }
  const input = inputOf(use);
  if (!isObject(input)) return { text: 'The arguments are not a JSON object.', isError: true };
  requireTime(loop);
  return tool.call(input);
}

/** Asks the model, runs the tools that it calls, in order, and asks again until it answers or meets a cap. */
export async function runToolLoop(first: ModelRequest, loop: LoopContext): Promise<ModelReply> {
  const tools = loop.tools.map(({ name, description, parameters }) => ({
    name: nameForModel(name),
    description,
    parameters,
  }));
  const ownName = (called: string): string =>
    loop.tools.find(({ name }) => nameForModel(name) === called)?.name ?? called;
  let { messages } = first;
  let size = 0;
  for (let step = 1; ; step++) {
    const reply = await loop.ask({ ...first, messages, tools }).catch((error: unknown) => {
      if (error instanceof CallError && error.kind === 'timeout') requireTime(loop);
      throw error;
    });
    const { text, toolCalls, echo } = reply;
    if (toolCalls.length === 0 || reply.stopReason !== 'COMPLETE') return reply;

    const uses = toolCalls.slice(0, CALLS_A_STEP).map((call) => {
      const use: ToolUse = {
        name: ownName(call.name),
        arguments: call.arguments,
        result: null,
        isError: false,
      };
      return { call, use };
    });
    loop.steps.push({ text, calls: uses.map(({ use }) => use) });
    if (step >= loop.maxSteps || toolCalls.length > CALLS_A_STEP)
      return { ...reply, stopReason: 'TRUNCATED' };

    const results: ToolResult[] = [];
    size += text.length;
    for (const { call, use } of uses) {
      const output = await outputOf(use, loop);
      size += use.arguments.length + output.text.length;
      if (size > LIMITS.providerReplyBytes) {
        throw new CallError(
          'item',
          `The transcript is over the limit of ${formatBytes(LIMITS.providerReplyBytes)}.`,
        );
      }
      use.result = output.text;
      use.isError = output.isError;
      results.push({ callId: call.id, name: call.name, ...output });
    }
    requireTime(loop);
    messages = [...messages, { role: 'assistant', text, toolCalls, echo }, { role: 'tool', results }];
  }
}
