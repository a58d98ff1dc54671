import type {
  ChatCompletionContentPart,
  ChatCompletionCreateParamsNonStreaming,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import type { ReasoningEffort } from 'openai/resources/shared';
import type { Message, ModelRequest, Part } from '#core/models/messages';
import type { ModelSpec } from '#core/models/model';
import type { ProviderKind } from '#core/models/provider';
import { dataUrl, hasPdf } from '../attachment-limits.ts';
import { echoOr } from '../replies.ts';

function chatPart(part: Part): ChatCompletionContentPart {
  if (part.type === 'text') return { type: 'text', text: part.text };
  if (part.type === 'image') return { type: 'image_url', image_url: { url: dataUrl(part) } };
  return { type: 'file', file: { filename: part.name, file_data: dataUrl(part) } };
}

function chatMessages(message: Message): ChatCompletionMessageParam | ChatCompletionMessageParam[] {
  if (message.role === 'assistant') return echoOr(message, (content) => ({ role: 'assistant', content }));
  if (message.role === 'tool') {
    return message.results.map(({ callId, text }) => ({ role: 'tool', tool_call_id: callId, content: text }));
  }
  const { parts } = message;
  // Text-only servers may take nothing but a string.
  const content = parts.every((part) => part.type === 'text')
    ? parts.map(({ text }) => text).join('\n\n')
    : parts.map(chatPart);
  return { role: 'user', content };
}

/** Left to itself, OpenRouter cuts long inputs, buys OCR for PDFs, and routes to hosts that ignore a schema. */
function openRouterFields({ reasoningEffort: effort }: ModelSpec, request: ModelRequest): object {
  const parser = hasPdf(request) ? [{ id: 'file-parser', pdf: { engine: 'native' } }] : [];
  return {
    plugins: [{ id: 'context-compression', enabled: false }, ...parser],
    provider: request.replySchema && { require_parameters: true },
    ...(Number(effort) > 0 && { reasoning_effort: undefined, reasoning: { max_tokens: Number(effort) } }),
  };
}

export function chatRequest(
  kind: ProviderKind,
  model: ModelSpec,
  request: ModelRequest,
): ChatCompletionCreateParamsNonStreaming {
  const { system, tools, replySchema } = request;
  const messages = request.messages.flatMap(chatMessages);
  if (system) messages.unshift({ role: 'system', content: system });
  const cap = model.maxOutputTokens ?? undefined;
  const isOpenAi = kind === 'OPENAI' || kind === 'AZURE_OPENAI';
  const body: ChatCompletionCreateParamsNonStreaming = {
    model: model.modelId,
    messages,
    temperature: model.temperature ?? undefined,
    max_completion_tokens: isOpenAi ? cap : undefined,
    max_tokens: isOpenAi ? undefined : cap,
    reasoning_effort: (model.reasoningEffort as ReasoningEffort) ?? undefined,
    tools: tools?.length
      ? tools.map(({ name, description, parameters }) => ({
          type: 'function',
          function: { name, description, parameters },
        }))
      : undefined,
    response_format: replySchema && {
      type: 'json_schema',
      json_schema: { name: replySchema.name, strict: true, schema: replySchema.schema },
    },
  };
  return kind === 'OPENROUTER' ? { ...body, ...openRouterFields(model, request) } : body;
}
