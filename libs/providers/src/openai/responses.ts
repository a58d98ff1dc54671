import type {
  Response,
  ResponseCreateParamsNonStreaming,
  ResponseInputContent,
  ResponseInputItem,
} from 'openai/resources/responses/responses';
import type { ReasoningEffort } from 'openai/resources/shared';
import { CallError } from '#core/models/call-error';
import type { Message, ModelReply, ModelRequest, Part } from '#core/models/messages';
import type { ModelSpec } from '#core/models/model';
import { dataUrl } from '../attachment-limits.ts';
import { refusalOf } from '../http/refusals.ts';
import { echoOr, notAReply, replyOf, stopReasons, usageOf } from '../replies.ts';

const STOP_REASONS = stopReasons({
  COMPLETE: ['completed'],
  TRUNCATED: ['max_output_tokens'],
  REFUSED: ['content_filter', 'refusal'],
});

const STATUS_OF_CODE = new Map([
  ['server_error', 500],
  ['rate_limit_exceeded', 429],
]);

function inputPart(part: Part): ResponseInputContent {
  if (part.type === 'text') return { type: 'input_text', text: part.text };
  if (part.type === 'image') return { type: 'input_image', image_url: dataUrl(part), detail: 'auto' };
  return { type: 'input_file', filename: part.name, file_data: dataUrl(part) };
}

function inputItems(message: Message): ResponseInputItem[] {
  if (message.role === 'user') return [{ role: 'user', content: message.parts.map(inputPart) }];
  if (message.role === 'assistant') return echoOr(message, (content) => [{ role: 'assistant', content }]);
  return message.results.map(({ callId, text }) => ({
    type: 'function_call_output',
    call_id: callId,
    output: text,
  }));
}

/** Nothing is stored at the provider, so a tool loop carries the model's reasoning itself, encrypted. */
export function responsesRequest(model: ModelSpec, request: ModelRequest): ResponseCreateParamsNonStreaming {
  const { system, messages, tools, replySchema } = request;
  const effort = model.reasoningEffort as ReasoningEffort;
  return {
    model: model.modelId,
    store: false,
    instructions: system || undefined,
    input: messages.flatMap(inputItems),
    temperature: model.temperature ?? undefined,
    max_output_tokens: model.maxOutputTokens ?? undefined,
    reasoning: effort ? { effort } : undefined,
    text: replySchema && { format: { type: 'json_schema', ...replySchema, strict: true } },
    ...(tools?.length && {
      tools: tools.map(({ name, description, parameters }) => ({
        type: 'function',
        name,
        description,
        parameters,
        strict: false,
      })),
      include: model.modelId.startsWith('gpt-4') ? undefined : ['reasoning.encrypted_content'],
    }),
  };
}

export function readResponse(response: Partial<Response> | undefined): ModelReply {
  const { output, error, status, incomplete_details: incomplete, usage: counts } = response ?? {};
  const cache = counts?.input_tokens_details;
  const usage = usageOf(
    counts?.input_tokens,
    counts?.output_tokens,
    cache?.cached_tokens,
    cache?.cache_write_tokens,
  );
  if (error) {
    const { kind, message } = refusalOf(STATUS_OF_CODE.get(error.code) ?? 400, JSON.stringify({ error }));
    throw new CallError(kind, message, { usage });
  }
  if (!Array.isArray(output)) throw notAReply(usage);
  // A commentary is what the model says on its way to the answer.
  const parts = output.flatMap((item) =>
    item.type === 'message' && item.phase !== 'commentary' ? item.content : [],
  );
  const refused = parts.some(({ type }) => type === 'refusal');
  return replyOf(STOP_REASONS, refused ? 'refusal' : (incomplete?.reason ?? status), {
    text: parts.map((part) => (part.type === 'refusal' ? part.refusal : part.text)).join(''),
    toolCalls: output
      .filter((item) => item.type === 'function_call')
      .map((call) => ({ id: call.call_id, name: call.name, arguments: call.arguments })),
    echo: output,
    usage,
  });
}
