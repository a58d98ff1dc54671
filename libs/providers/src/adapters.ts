import { CallError } from '#core/models/call-error';
import type { ProviderConnection, ProviderKind } from '#core/models/provider';
import type { ModelClient } from './model-client.ts';

type Adapter = (connection: ProviderConnection) => Promise<ModelClient>;

const openAiChat: Adapter = async (connection) =>
  new (await import('./openai/chat-client.ts')).ChatClient(connection);

/** An SDK is loaded when its provider is first called. */
const ADAPTERS: Partial<Record<ProviderKind, Adapter>> = {
  OPENAI: openAiChat,
  OPENAI_COMPATIBLE: openAiChat,
};

const MESSAGE_LENGTH = 1000;

/** A client for a provider. Providers echo keys in their errors, so each message is scrubbed here. */
export async function connect(connection: ProviderConnection): Promise<ModelClient> {
  const client = await (ADAPTERS[connection.kind] ?? openAiChat)(connection);
  const scrub = (text: string): string =>
    (connection.apiKey ? text.replaceAll(connection.apiKey, '[key]') : text).slice(0, MESSAGE_LENGTH);
  return {
    generate: (model, request, signal) =>
      client.generate(model, request, signal).catch((error: unknown) => {
        throw error instanceof CallError
          ? new CallError(error.kind, scrub(error.message), error.details)
          : error;
      }),
  };
}
