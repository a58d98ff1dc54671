import { CallError } from '#core/models/call-error';
import type { Message, ModelReply, StopReason, Usage } from '#core/models/messages';

type Count = number | null | undefined;

/** What a provider's stop reasons mean. `INVALID` is output that went wrong by chance, and may not next time. */
export type StopReasons = Map<unknown, StopReason | 'INVALID'>;

export function stopReasons(table: Partial<Record<StopReason | 'INVALID', string[]>>): StopReasons {
  return new Map(
    Object.entries(table).flatMap(([meaning, reasons]) =>
      reasons.map((reason) => [reason, meaning as StopReason]),
    ),
  );
}

const isCount = (count: Count): count is number => Number.isSafeInteger(count) && Number(count) >= 0;

/** Null unless the provider really counted. `input` includes what was cached. */
export function usageOf(input: Count, output: Count, cacheRead?: Count, cacheWrite?: Count): Usage | null {
  if (!isCount(input) || !isCount(output)) return null;
  return {
    inputTokens: input,
    cacheReadTokens: isCount(cacheRead) ? cacheRead : 0,
    cacheWriteTokens: isCount(cacheWrite) ? cacheWrite : 0,
    outputTokens: output,
  };
}

/** For the providers whose count of input leaves out what was cached. */
export function usageBesideCache(
  fresh: Count,
  output: Count,
  cacheRead: Count,
  cacheWrite: Count,
): Usage | null {
  return usageOf(
    Number(fresh ?? Number.NaN) + (cacheRead ?? 0) + (cacheWrite ?? 0),
    output,
    cacheRead,
    cacheWrite,
  );
}

/** A proxy or a local server can answer 200 with anything. */
export function notAReply(usage: Usage | null): CallError {
  return new CallError('transient', "The reply is not in the provider's format.", {
    usage,
    mayBeBilled: !usage,
  });
}

/** Completes a reply by why it ended. Only a whole one can call tools, and an unknown ending is no answer. */
export function replyOf(
  reasons: StopReasons,
  reason: unknown,
  reply: Omit<ModelReply, 'stopReason'>,
): ModelReply {
  const { text, toolCalls, echo, usage } = reply;
  const stopReason = reasons.get(reason);
  if (!stopReason || stopReason === 'INVALID') {
    const kind = stopReason || !reason ? 'transient' : 'item';
    throw new CallError(kind, `The reply ended without an answer: ${JSON.stringify(reason ?? null)}.`, {
      usage,
      mayBeBilled: !usage,
    });
  }
  if (stopReason === 'COMPLETE' && toolCalls.length > 0) return { text, stopReason, toolCalls, echo, usage };
  return { text, stopReason, toolCalls: [], usage };
}

/** An assistant's turn as the provider wrote it, where it called tools, and else as plain text. */
export function echoOr<T>(message: Extract<Message, { role: 'assistant' }>, plain: (text: string) => T): T {
  return (message.echo as T | undefined) ?? plain(message.text);
}

/** Several providers refuse blank text. */
export const orEmptyNote = (text: string): string => (text.trim() ? text : '(empty)');
