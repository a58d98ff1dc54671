import type { ChatCompletion } from 'openai/resources/chat/completions';
import { CallError } from '#core/models/call-error';
import type { ModelReply, StopReason, Usage } from '#core/models/messages';

const STOP_REASONS: Record<string, StopReason> = {
  stop: 'COMPLETE',
  length: 'TRUNCATED',
  content_filter: 'REFUSED',
};

function usageOf({ usage }: Partial<ChatCompletion>): Usage | null {
  if (!Number.isSafeInteger(usage?.prompt_tokens) || !Number.isSafeInteger(usage?.completion_tokens))
    return null;
  return {
    inputTokens: usage?.prompt_tokens ?? 0,
    cacheReadTokens: usage?.prompt_tokens_details?.cached_tokens ?? 0,
    cacheWriteTokens: 0,
    outputTokens: usage?.completion_tokens ?? 0,
  };
}

/** Reads a completion, trusting nothing: a proxy or a local server can answer 200 with anything. */
export function readChatReply(completion: Partial<ChatCompletion> | undefined): ModelReply {
  const choice = completion?.choices?.[0];
  const usage = usageOf(completion ?? {});
  const text: unknown = choice?.message?.refusal || (choice?.message?.content ?? '');
  if (!choice?.message || typeof text !== 'string') {
    throw new CallError('transient', 'The reply is not a chat completion.', { usage });
  }
  const stopReason = choice.message.refusal ? 'REFUSED' : STOP_REASONS[choice.finish_reason];
  if (!stopReason) {
    throw new CallError('transient', `The reply ended for an unknown reason: ${choice.finish_reason}.`, {
      usage,
    });
  }
  return { text, stopReason, toolCalls: [], usage };
}
