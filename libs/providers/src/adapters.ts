import type { CallError } from '#core/models/call-error';
import type { ModelReply } from '#core/models/messages';
import { type ProviderConnection, type ProviderKind, TESSERACT } from '#core/models/provider';
import { checkAttachments } from './attachment-limits.ts';
import { Fallback } from './fallback.ts';
import { transportFailure } from './http/failures.ts';
import { withoutInlineReasoning } from './inline-reasoning.ts';
import type { ModelClient, ProviderClient } from './model-client.ts';
import { Scrubber } from './scrubber.ts';

type Adapter = new (connection: ProviderConnection) => ProviderClient;
type RemoteKind = Exclude<ProviderKind, 'TESSERACT'>;

const openAi = async (): Promise<Adapter> => (await import('./openai/openai-client.ts')).OpenAiClient;

/** Only the SDKs in use are loaded. */
const ADAPTERS: Record<RemoteKind, () => Promise<Adapter>> = {
  OPENAI: openAi,
  OPENAI_COMPATIBLE: openAi,
  AZURE_OPENAI: openAi,
  OPENROUTER: openAi,
  ANTHROPIC: async () => (await import('./anthropic/anthropic-client.ts')).AnthropicClient,
  GEMINI: async () => (await import('./gemini/gemini-client.ts')).GeminiClient,
  BEDROCK: async () => (await import('./bedrock/bedrock-client.ts')).BedrockClient,
};

export async function loadAdapter(kind: ProviderKind): Promise<void> {
  if (kind !== 'TESSERACT') await ADAPTERS[kind]();
}

/** A request that carries a schema also asks for its JSON in words, so it can go without. */
const schemaInWords = new Fallback(
  /response_?(format|json_?schema|schema|mime_?type)|json.(schema|mode)|structured.output|output_?(config|format)|text\.?format|guided.decoding|handle the requested parameters/i,
);

/** A client for a provider, with the rules that hold for all of them. */
export async function connect(connection: ProviderConnection): Promise<ProviderClient> {
  const { kind, name, baseUrl } = connection;
  if (kind === 'TESSERACT') {
    // The gateway only lists, and so never loads the engine.
    let engine: Promise<ModelClient> | undefined;
    return {
      async generate(model, request, signal): Promise<ModelReply> {
        engine ??= import('./tesseract/tesseract-client.ts').then(
          ({ TesseractClient }) => new TesseractClient(),
        );
        return (await engine).generate(model, request, signal);
      },
      listModels: () => Promise.resolve(TESSERACT.models),
    };
  }
  const client = new (await ADAPTERS[kind]())(connection);
  const scrubber = new Scrubber(connection.apiKey);
  const failure = (error: unknown): CallError => scrubber.failure(transportFailure(error));
  return {
    listModels: (signal) =>
      client.listModels(signal).catch((error: unknown) => Promise.reject(failure(error))),

    async generate(model, request, signal): Promise<ModelReply> {
      try {
        checkAttachments(kind, request);
        const reply = await (request.replySchema
          ? schemaInWords.run(
              `${name} ${baseUrl} ${model.modelId}`,
              () => client.generate(model, request, signal),
              () => client.generate(model, { ...request, replySchema: undefined }, signal),
            )
          : client.generate(model, request, signal).then(withoutInlineReasoning));
        reply.text = scrubber.answer(reply.text);
        for (const call of reply.toolCalls) call.arguments = scrubber.answer(call.arguments);
        return reply;
      } catch (error) {
        throw failure(error);
      }
    },
  };
}
