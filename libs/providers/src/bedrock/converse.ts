import type {
  ContentBlock,
  ConverseRequest,
  ConverseResponse,
  ImageFormat,
  Message as BedrockMessage,
  Tool,
} from '@aws-sdk/client-bedrock-runtime';
import { type Message, type ModelReply, type ModelRequest, type Part, userText } from '#core/models/messages';
import type { ModelSpec } from '#core/models/model';
import { hasPdf } from '../attachment-limits.ts';
import { claudeSettings } from '../reasoning.ts';
import { echoOr, notAReply, orEmptyNote, replyOf, stopReasons, usageBesideCache } from '../replies.ts';

const STOP_REASONS = stopReasons({
  COMPLETE: ['end_turn', 'stop_sequence', 'tool_use'],
  TRUNCATED: ['max_tokens', 'model_context_window_exceeded'],
  REFUSED: ['content_filtered', 'guardrail_intervened', 'refusal'],
  INVALID: ['malformed_model_output', 'malformed_tool_use'],
});

const isClaude = ({ modelId }: ModelSpec): boolean => modelId.includes('claude');

/** A name must be unique in its request, and of letters, digits, single spaces and `-()[]`. */
function documentName(fileName: string, number: number): string {
  const words = fileName.replace(/\.pdf$/i, '').match(/[A-Za-z\d()[\]-]+/g) ?? ['Document'];
  return `${words.join(' ').slice(0, 180).trim()} (${number})`;
}

function conversation(model: ModelSpec, messages: Message[]): BedrockMessage[] {
  let documents = 0;
  const blockOf = (part: Part): ContentBlock => {
    if (part.type === 'text') return { text: orEmptyNote(part.text) };
    const source = { bytes: part.data };
    if (part.type === 'image') {
      return { image: { format: part.mediaType.replace('image/', '') as ImageFormat, source } };
    }
    // Without citations, Claude is given only the PDF's extracted text.
    const citations = isClaude(model) ? { enabled: true } : undefined;
    return { document: { format: 'pdf', name: documentName(part.name, ++documents), source, citations } };
  };
  const blocksOf = (message: Message): ContentBlock[] => {
    if (message.role === 'assistant') return echoOr(message, (text) => [blockOf({ type: 'text', text })]);
    if (message.role === 'user') {
      const needsText = !message.parts.some(({ type }) => type === 'text');
      return [...message.parts.map(blockOf), ...(needsText ? [{ text: orEmptyNote('') }] : [])];
    }
    // Only these two families take a status.
    const failed = /claude|nova/.test(model.modelId) ? 'error' : undefined;
    return message.results.map(({ callId, text, isError }) => ({
      toolResult: {
        toolUseId: callId,
        content: [{ text: orEmptyNote(text) }],
        status: isError ? failed : undefined,
      },
    }));
  };
  // Roles must alternate, from the user's.
  const turns: { role: 'user' | 'assistant'; content: ContentBlock[] }[] = [];
  const opening = messages[0]?.role === 'assistant' ? [userText('')] : [];
  for (const message of [...opening, ...messages]) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    if (turns.at(-1)?.role !== role) turns.push({ role, content: [] });
    turns.at(-1)?.content.push(...blocksOf(message));
  }
  return turns;
}

export function converseRequest(model: ModelSpec, request: ModelRequest): ConverseRequest {
  const { system, messages, tools, replySchema } = request;
  const claude = isClaude(model) && model.reasoningEffort !== null ? claudeSettings(model) : undefined;
  const effort = claude ? claude.effort : (model.reasoningEffort ?? undefined);
  const maxTokens = claude?.maxTokens ?? model.maxOutputTokens ?? undefined;
  const temperature = model.temperature ?? undefined;
  // Citations rule out structured output, and a judge that sees the pages matters more.
  const jsonSchema =
    replySchema && !(isClaude(model) && hasPdf(request))
      ? { name: replySchema.name, schema: JSON.stringify(replySchema.schema) }
      : undefined;
  const specs = tools?.map(
    ({ name, description, parameters }) =>
      ({
        toolSpec: { name, description: description || undefined, inputSchema: { json: parameters } },
      }) as Tool,
  );
  return {
    modelId: model.modelId,
    system: system?.trim() ? [{ text: system }] : undefined,
    messages: conversation(model, messages),
    inferenceConfig: (maxTokens ?? temperature) === undefined ? undefined : { maxTokens, temperature },
    toolConfig: specs?.length ? { tools: specs } : undefined,
    additionalModelRequestFields: claude?.thinking && { thinking: claude.thinking },
    outputConfig:
      effort || jsonSchema
        ? { effort, textFormat: jsonSchema && { type: 'json_schema', structure: { jsonSchema } } }
        : undefined,
  };
}

export function readConverse({ output, stopReason, usage: counts }: ConverseResponse): ModelReply {
  const usage = usageBesideCache(
    counts?.inputTokens,
    counts?.outputTokens,
    counts?.cacheReadInputTokens,
    counts?.cacheWriteInputTokens,
  );
  if (!stopReason) throw notAReply(usage);
  const content = output?.message?.content ?? [];
  return replyOf(STOP_REASONS, stopReason, {
    text: content
      .flatMap<{ text?: string }>((block) => block.citationsContent?.content ?? block)
      .map(({ text }) => text)
      .join(''),
    toolCalls: content
      .flatMap(({ toolUse }) => toolUse ?? [])
      .map(({ toolUseId = '', name = '', input }) => ({
        id: toolUseId,
        name,
        arguments: JSON.stringify(input ?? {}),
      })),
    // Some models write a blank block before a call, which Converse then refuses to take back.
    echo: content.filter(({ text }) => text?.trim() !== ''),
    usage,
  });
}
