import type { OpenAI } from 'openai';
import type { ModelReply, ModelRequest } from '#core/models/messages';
import type { ModelSpec } from '#core/models/model';
import type { ProviderConnection } from '#core/models/provider';
import { hasPdf } from '../attachment-limits.ts';
import { Fallback } from '../fallback.ts';
import { transportFailure } from '../http/failures.ts';
import type { ProviderClient } from '../model-client.ts';
import { readChatReply } from './chat-reply.ts';
import { chatRequest } from './chat-request.ts';
import { readResponse, responsesRequest } from './responses.ts';
import { openAiSdk } from './sdk.ts';
import { checkFits, checkNothingCut } from './silent-truncation.ts';

const RESPONSES_ONLY = /^(gpt|o\d).*-(pro|deep-research|codex)\b|^(codex|computer-use)-/;
const GPT_FROM_5_4 = /^gpt-(5\.([4-9]|\d\d)|[6-9])/;

/** For a model whose name does not tell, such as an Azure deployment or a new release. */
const toResponses = new Fallback(/v1\/responses|responses api|chatCompletion operation does not work/i);

/** OpenAI's Chat Completions and Responses APIs, and the services that copy them. */
export class OpenAiClient implements ProviderClient {
  private readonly sdk: OpenAI;

  constructor(private readonly connection: ProviderConnection) {
    this.sdk = openAiSdk(connection);
  }

  generate(model: ModelSpec, request: ModelRequest, signal: AbortSignal): Promise<ModelReply> {
    const { kind, name } = this.connection;
    if (kind === 'OPENAI_COMPATIBLE') checkFits(model, request);
    if (model.api === 'RESPONSES') return this.respond(model, request, signal);
    if (model.api === 'CHAT' || (kind !== 'OPENAI' && kind !== 'AZURE_OPENAI')) {
      return this.chat(model, request, signal);
    }
    const hasTools = Boolean(request.tools?.length);
    if (
      RESPONSES_ONLY.test(model.modelId) ||
      (hasTools && model.reasoningEffort !== 'none' && GPT_FROM_5_4.test(model.modelId)) ||
      (kind === 'AZURE_OPENAI' && hasPdf(request)) ||
      request.messages.some((message) => message.role === 'assistant' && Array.isArray(message.echo))
    ) {
      return this.respond(model, request, signal);
    }
    return toResponses.run(
      `${name} ${model.modelId} ${hasTools}`,
      () => this.chat(model, request, signal),
      () => this.respond(model, request, signal),
    );
  }

  async listModels(signal: AbortSignal): Promise<string[]> {
    const { kind } = this.connection;
    // OpenRouter's list is public, so it says nothing of the key.
    if (kind === 'OPENROUTER') await this.sdk.get('/key', { signal }).catch(throwIfKeyRefused);
    return (await this.sdk.models.list({ signal })).data.map(({ id }) => id);
  }

  private async chat(model: ModelSpec, request: ModelRequest, signal: AbortSignal): Promise<ModelReply> {
    const { kind } = this.connection;
    const body = chatRequest(kind, model, request);
    // `chat.completions.create` would also walk the whole body, and set a timer to read the reply.
    const response = await this.sdk
      .request({ method: 'post', path: '/chat/completions', body, fetchOptions: { signal } as object })
      .asResponse();
    const completion = JSON.parse(await response.text()) as { system_fingerprint?: unknown };
    const reply = readChatReply(completion, kind);
    const isOllama = completion.system_fingerprint === 'fp_ollama';
    if (isOllama || kind === 'OPENAI_COMPATIBLE') checkNothingCut(request, reply.usage, isOllama);
    return reply;
  }

  private async respond(model: ModelSpec, request: ModelRequest, signal: AbortSignal): Promise<ModelReply> {
    const reply = readResponse(await this.sdk.responses.create(responsesRequest(model, request), { signal }));
    if (this.connection.kind === 'OPENAI_COMPATIBLE') checkNothingCut(request, reply.usage, false);
    return reply;
  }
}

function throwIfKeyRefused(error: unknown): void {
  if (!transportFailure(error).message.startsWith('HTTP 404')) throw error;
}
