import { Anthropic } from '@anthropic-ai/sdk';
import type { Message, ModelReply, ModelRequest, Part } from '#core/models/messages';
import type { ModelSpec } from '#core/models/model';
import type { ProviderConnection } from '#core/models/provider';
import { base64StandIn } from '../http/streamed-files.ts';
import { Transport } from '../http/transport.ts';
import type { ProviderClient } from '../model-client.ts';
import { claudeSettings } from '../reasoning.ts';
import { echoOr, notAReply, orEmptyNote, replyOf, stopReasons, usageBesideCache } from '../replies.ts';

const STOP_REASONS = stopReasons({
  COMPLETE: ['end_turn', 'stop_sequence', 'tool_use'],
  TRUNCATED: ['max_tokens', 'model_context_window_exceeded'],
  REFUSED: ['refusal'],
  INVALID: ['schema_enforcement_failed', 'pause_turn'],
});

/** The last version of the API that takes a temperature. The SDK's own refuses one on every model. */
const WITH_TEMPERATURE = { 'anthropic-version': '2023-06-01' };

function blockOf(part: Part): Anthropic.ContentBlockParam {
  if (part.type === 'text') return { type: 'text', text: orEmptyNote(part.text) };
  const data = base64StandIn(part.data);
  if (part.type === 'pdf') {
    return { type: 'document', source: { type: 'base64', media_type: 'application/pdf', data } };
  }
  return { type: 'image', source: { type: 'base64', media_type: part.mediaType as 'image/png', data } };
}

function messageOf(message: Message): Anthropic.MessageParam {
  if (message.role === 'user') return { role: 'user', content: message.parts.map(blockOf) };
  if (message.role === 'assistant') return { role: 'assistant', content: echoOr(message, orEmptyNote) };
  const content = message.results.map(({ callId, text, isError }) => ({
    type: 'tool_result' as const,
    tool_use_id: callId,
    content: orEmptyNote(text),
    is_error: isError,
  }));
  return { role: 'user', content };
}

function bodyOf(model: ModelSpec, request: ModelRequest): Anthropic.MessageCreateParamsNonStreaming {
  const { system, messages, tools, replySchema } = request;
  const { thinking, effort, maxTokens } = claudeSettings(model);
  const format = replySchema && { type: 'json_schema' as const, schema: replySchema.schema };
  return {
    model: model.modelId,
    max_tokens: maxTokens,
    system: system?.trim() ? system : undefined,
    messages: messages.map(messageOf),
    thinking,
    output_config: effort || format ? { effort: effort as 'low' | undefined, format } : undefined,
    tools: tools?.length
      ? tools.map(({ name, description, parameters }) => ({
          name,
          description,
          input_schema: { ...parameters, type: 'object' },
        }))
      : undefined,
    ...(model.temperature !== null && { temperature: model.temperature }),
  };
}

function read(message: Partial<Anthropic.Message> | null): ModelReply {
  const { content, stop_reason: reason, usage: counts } = message ?? {};
  const usage = usageBesideCache(
    counts?.input_tokens,
    counts?.output_tokens,
    counts?.cache_read_input_tokens,
    counts?.cache_creation_input_tokens,
  );
  if (!Array.isArray(content)) throw notAReply(usage);
  return replyOf(STOP_REASONS, reason, {
    text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    toolCalls: content
      .filter((block) => block.type === 'tool_use')
      .map(({ id, name, input }) => ({ id, name, arguments: JSON.stringify(input ?? {}) })),
    echo: content,
    usage,
  });
}

/** The SDK discards an error if it, or its cause, so much as mentions a time-out. */
function throwWrapped(cause: unknown): never {
  throw new Error('The call failed.', { cause: new Error('The call failed.', { cause }) });
}

/** Anthropic's Messages API. */
export class AnthropicClient implements ProviderClient {
  private readonly sdk: Anthropic;

  constructor(connection: ProviderConnection) {
    const { baseUrl, apiKey, workspaceId } = connection;
    const transport = new Transport(connection);
    // The SDK would send these to any base URL, and has no option against it.
    delete process.env.ANTHROPIC_CUSTOM_HEADERS;
    this.sdk = new Anthropic({
      baseURL: baseUrl?.replace(/(\/v1(\/messages)?)?\/*$/, '') ?? 'https://api.anthropic.com',
      // With no key at all, the SDK would look in the environment and the user's profiles.
      apiKey: apiKey ?? 'none',
      defaultHeaders: workspaceId ? { 'anthropic-workspace-id': workspaceId } : undefined,
      openTelemetry: false,
      logLevel: 'off',
      maxRetries: 0,
      timeout: 2 ** 31 - 1,
      fetch: (url, init) => transport.fetch(url, init).catch(throwWrapped),
    });
  }

  async generate(model: ModelSpec, request: ModelRequest, signal: AbortSignal): Promise<ModelReply> {
    const headers = model.temperature === null ? undefined : WITH_TEMPERATURE;
    // `messages.create` would write a warning to the console at each call to a model that is to be retired.
    return read(await this.sdk.post('/v1/messages', { body: bodyOf(model, request), signal, headers }));
  }

  async listModels(signal: AbortSignal): Promise<string[]> {
    return (await this.sdk.models.list({ limit: 1000 }, { signal })).data.map(({ id }) => id);
  }
}
