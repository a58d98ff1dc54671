import { OpenAI } from 'openai';
import type { ChatCompletionMessageParam } from 'openai/resources/chat/completions';
import type { ReasoningEffort } from 'openai/resources/shared';
import type { Message, ModelReply, ModelRequest } from '#core/models/messages';
import type { ModelSpec } from '#core/models/model';
import type { ProviderConnection } from '#core/models/provider';
import { guardedFetch } from '../http/fetch.ts';
import type { ModelClient } from '../model-client.ts';
import { readChatReply } from './chat-reply.ts';
import { classifyOpenAiError } from './errors.ts';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

function chatMessages(message: Message): ChatCompletionMessageParam[] {
  if (message.role === 'assistant') return [{ role: 'assistant', content: message.text }];
  if (message.role === 'tool') {
    return message.results.map(({ callId, text }) => ({ role: 'tool', tool_call_id: callId, content: text }));
  }
  return [
    { role: 'user', content: message.parts.map((part) => (part.type === 'text' ? part.text : '')).join('') },
  ];
}

/** OpenAI's Chat Completions API, and the servers that copy it. */
export class ChatClient implements ModelClient {
  private readonly sdk: OpenAI;

  constructor(private readonly connection: ProviderConnection) {
    // The SDK would send these to any base URL, and has no option against it.
    delete process.env.OPENAI_CUSTOM_HEADERS;
    // Whatever is left undefined here, the SDK takes from the environment.
    this.sdk = new OpenAI({
      baseURL: connection.baseUrl ?? 'https://api.openai.com/v1',
      apiKey: connection.apiKey ?? 'none',
      adminAPIKey: null,
      organization: null,
      project: null,
      logLevel: 'off',
      maxRetries: 0,
      timeout: LONGEST_TIMER_MS,
      fetch: guardedFetch,
    });
  }

  async generate(model: ModelSpec, request: ModelRequest, signal: AbortSignal): Promise<ModelReply> {
    const { system, messages, replySchema } = request;
    const outputCap = this.connection.kind === 'OPENAI' ? 'max_completion_tokens' : 'max_tokens';
    const completion = await this.sdk.chat.completions
      .create(
        {
          model: model.modelId,
          messages: [
            ...(system === null ? [] : [{ role: 'system' as const, content: system }]),
            ...messages.flatMap(chatMessages),
          ],
          temperature: model.temperature ?? undefined,
          [outputCap]: model.maxOutputTokens ?? undefined,
          reasoning_effort: (model.reasoningEffort as ReasoningEffort) ?? undefined,
          response_format: replySchema && {
            type: 'json_schema',
            json_schema: { ...replySchema, strict: true },
          },
        },
        { signal },
      )
      .catch((error: unknown) => {
        throw classifyOpenAiError(error);
      });
    return readChatReply(completion);
  }
}
