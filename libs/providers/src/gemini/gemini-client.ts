import { randomUUID } from 'node:crypto';
import {
  type Content,
  type GenerateContentConfig,
  type GenerateContentResponse,
  GoogleGenAI,
  type Part as GeminiPart,
  type ThinkingConfig,
  type ThinkingLevel,
} from '@google/genai';
import { CallError } from '#core/models/call-error';
import type { Message, ModelReply, ModelRequest, Part } from '#core/models/messages';
import type { ModelSpec } from '#core/models/model';
import type { ProviderConnection } from '#core/models/provider';
import { mediaTypeOf } from '../attachment-limits.ts';
import { base64StandIn } from '../http/streamed-files.ts';
import { Transport } from '../http/transport.ts';
import type { ProviderClient } from '../model-client.ts';
import { thinkingBudget } from '../reasoning.ts';
import { echoOr, notAReply, orEmptyNote, replyOf, stopReasons, usageOf } from '../replies.ts';

const STOP_REASONS = stopReasons({
  COMPLETE: ['STOP'],
  TRUNCATED: ['MAX_TOKENS', 'CONTINUATION'],
  REFUSED: [
    'SAFETY',
    'RECITATION',
    'BLOCKLIST',
    'PROHIBITED_CONTENT',
    'SPII',
    'IMAGE_SAFETY',
    'IMAGE_PROHIBITED_CONTENT',
    'MODEL_ARMOR',
    'ESCALATION',
  ],
  INVALID: ['MALFORMED_FUNCTION_CALL', 'MALFORMED_RESPONSE', 'UNEXPECTED_TOOL_CALL'],
});

/** Marks the id of a call to which Gemini gave none. Gemini would not know it, so it is not sent back. */
const OWN_ID = 'local-';

function partOf(part: Part): GeminiPart {
  if (part.type === 'text') return { text: orEmptyNote(part.text) };
  return { inlineData: { mimeType: mediaTypeOf(part), data: base64StandIn(part.data) } };
}

function contentOf(message: Message): Content {
  if (message.role === 'user') return { role: 'user', parts: message.parts.map(partOf) };
  if (message.role === 'assistant') {
    return { role: 'model', parts: echoOr(message, (text) => [partOf({ type: 'text', text })]) };
  }
  const parts = message.results.map(({ callId, name, text, isError }) => ({
    functionResponse: {
      id: callId.startsWith(OWN_ID) ? undefined : callId,
      name,
      response: isError ? { error: text } : { output: text },
    },
  }));
  return { role: 'user', parts };
}

function thinkingOf({ modelId, reasoningEffort: effort }: ModelSpec): ThinkingConfig | undefined {
  if (effort === null) return undefined;
  const budget = thinkingBudget(effort, !modelId.includes('gemini-2'));
  return budget === undefined
    ? { thinkingLevel: effort.toUpperCase() as ThinkingLevel }
    : { thinkingBudget: budget };
}

function configOf(model: ModelSpec, { system, tools, replySchema }: ModelRequest): GenerateContentConfig {
  const functionDeclarations = tools?.map(({ name, description, parameters }) => ({
    name,
    description,
    parametersJsonSchema: parameters,
  }));
  return {
    systemInstruction: system || undefined,
    temperature: model.temperature ?? undefined,
    maxOutputTokens: model.maxOutputTokens ?? undefined,
    thinkingConfig: thinkingOf(model),
    tools: functionDeclarations?.length ? [{ functionDeclarations }] : undefined,
    ...(replySchema && { responseMimeType: 'application/json', responseJsonSchema: replySchema.schema }),
    // The SDK would otherwise send, and pay for, more requests of its own.
    automaticContinuation: false,
    automaticFunctionCalling: { disable: true },
  };
}

function read({ candidates, promptFeedback, usageMetadata: counts }: GenerateContentResponse): ModelReply {
  const output = (counts?.candidatesTokenCount ?? 0) + (counts?.thoughtsTokenCount ?? 0);
  const usage = usageOf(counts?.promptTokenCount, output, counts?.cachedContentTokenCount);
  const candidate = candidates?.[0];
  if (!candidate) {
    if (!promptFeedback?.blockReason) throw notAReply(usage);
    return { text: '', stopReason: 'REFUSED', toolCalls: [], usage };
  }
  const parts = candidate.content?.parts ?? [];
  return replyOf(STOP_REASONS, candidate.finishReason, {
    text: parts.map(({ thought, text }) => (thought ? '' : text)).join(''),
    toolCalls: parts
      .flatMap(({ functionCall }) => functionCall ?? [])
      .map(({ id = OWN_ID + randomUUID(), name = '', args = {} }) => ({
        id,
        name,
        arguments: JSON.stringify(args),
      })),
    echo: parts,
    usage,
  });
}

/** Google's Gemini API. */
export class GeminiClient implements ProviderClient {
  private readonly sdk: GoogleGenAI;

  constructor(connection: ProviderConnection) {
    const address = connection.baseUrl ?? 'https://generativelanguage.googleapis.com';
    const [, baseUrl, apiVersion] = /^(.*?)(?:\/(v1[a-z]*))?\/*$/.exec(address) ?? [];
    // Each of these, left out, is taken from the environment; with no key, from Google's default credentials.
    this.sdk = new GoogleGenAI({
      vertexai: false,
      apiKey: connection.apiKey ?? 'none',
      httpOptions: {
        baseUrl,
        ...(apiVersion && { apiVersion }),
        fetch: new Transport(connection).fetch,
      },
    });
  }

  async generate(model: ModelSpec, request: ModelRequest, abortSignal: AbortSignal): Promise<ModelReply> {
    // The SDK's own refusal of these would pass for a failed connection, and be tried again.
    if (/\.\.|[?&]/.test(model.modelId))
      throw new CallError('model', 'That is not the id of a Gemini model.');
    const config = { ...configOf(model, request), abortSignal };
    const contents = request.messages.map(contentOf);
    return read(await this.sdk.models.generateContent({ model: model.modelId, contents, config }));
  }

  async listModels(abortSignal: AbortSignal): Promise<string[]> {
    const { page } = await this.sdk.models.list({ config: { pageSize: 1000, abortSignal } });
    return page
      .filter(({ supportedActions }) => supportedActions?.includes('generateContent') ?? true)
      .flatMap(({ name }) => name?.replace(/^models\//, '') ?? []);
  }
}
