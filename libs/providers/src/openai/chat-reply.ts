import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { CallError } from '#core/models/call-error';
import type { ModelReply, Usage } from '#core/models/messages';
import type { ProviderKind } from '#core/models/provider';
import { refusalOf } from '../http/refusals.ts';
import { notAReply, replyOf, stopReasons, usageOf } from '../replies.ts';

const STOP_REASONS = stopReasons({
  COMPLETE: ['stop', 'tool_calls', 'function_call', 'eos', 'eos_token', 'stop_sequence'],
  TRUNCATED: ['length', 'model_length'],
  REFUSED: ['content_filter'],
  INVALID: ['error'],
});

/** What is read of a completion. Compatible servers leave out and add much, so all of it is optional. */
interface Completion {
  error?: { code?: unknown };
  choices?: { message?: unknown; finish_reason?: unknown; error?: { code?: unknown } }[];
  usage?: {
    prompt_tokens?: number;
    completion_tokens?: number;
    total_tokens?: number;
    completion_tokens_details?: { reasoning_tokens?: number };
    prompt_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number };
    cost?: unknown;
    is_byok?: boolean;
    cost_details?: { upstream_inference_cost?: number };
  };
}

const toolCall = z.looseObject({
  id: z
    .string()
    .nullish()
    .transform((id) => id || `call_${randomBytes(8).toString('hex')}`),
  function: z.looseObject({
    name: z.string(),
    arguments: z
      .unknown()
      .transform((given) => (typeof given === 'string' ? given : JSON.stringify(given ?? {}))),
  }),
});

const assistantMessage = z.object({
  content: z
    .union([z.string(), z.array(z.object({ type: z.string(), text: z.string().optional() }))])
    .nullish(),
  refusal: z.string().nullish(),
  tool_calls: z.array(toolCall).nullish(),
});

function chatUsage({ usage: counts }: Completion, kind: ProviderKind): Usage | null {
  const { prompt_tokens: input, completion_tokens: output, prompt_tokens_details: cache } = counts ?? {};
  const usage = usageOf(input, output, cache?.cached_tokens, cache?.cache_write_tokens);
  if (!usage) return null;
  // Some compatible servers count reasoning beside the output, and not inside it. Their total shows which.
  const reasoning = counts?.completion_tokens_details?.reasoning_tokens ?? 0;
  if (counts?.total_tokens === usage.inputTokens + usage.outputTokens + reasoning)
    usage.outputTokens += reasoning;
  if (kind === 'OPENROUTER' && typeof counts?.cost === 'number') {
    // With the user's own key, `cost` is only OpenRouter's fee.
    const upstream = counts.is_byok === false ? 0 : counts.cost_details?.upstream_inference_cost;
    usage.reportedCostUsd = counts.cost + (upstream ?? 0);
  }
  return usage;
}

export function readChatReply(body: unknown, kind: ProviderKind): ModelReply {
  const completion = (body ?? {}) as Completion;
  const choice = completion.choices?.[0];
  const usage = chatUsage(completion, kind);
  // OpenRouter reports a failure after the call has begun with a 200, and perhaps some text.
  const error = completion.error ?? choice?.error;
  if (error) {
    const status = Number(error.code) >= 400 ? Number(error.code) : 502;
    const refusal = refusalOf(status, JSON.stringify({ error }));
    throw new CallError(refusal.kind, refusal.message, { usage, mayBeBilled: !usage && Boolean(choice) });
  }
  const { data: message } = assistantMessage.safeParse(choice?.message);
  if (!message) {
    if (choice?.finish_reason !== 'content_filter') throw notAReply(usage);
    return { text: '', stopReason: 'REFUSED', toolCalls: [], usage };
  }
  const { content, refusal, tool_calls: calls } = message;
  if (refusal) return { text: refusal, stopReason: 'REFUSED', toolCalls: [], usage };
  return replyOf(STOP_REASONS, choice?.finish_reason, {
    text: Array.isArray(content)
      ? content.map(({ type, text }) => (type === 'text' ? text : '')).join('')
      : (content ?? ''),
    toolCalls:
      calls?.map(({ id, function: call }) => ({ id, name: call.name, arguments: call.arguments })) ?? [],
    echo: calls && { role: 'assistant', ...(choice?.message as object), tool_calls: calls },
    usage,
  });
}
