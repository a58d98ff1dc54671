import type { ModelReply, ModelRequest } from '#core/models/messages';
import type { ModelSpec } from '#core/models/model';

/**
 * One provider. An adapter makes exactly one attempt and throws a CallError that says what kind of failure it
 * met; retries, deadlines and limits are written once, around it.
 */
export interface ModelClient {
  generate(model: ModelSpec, request: ModelRequest, signal: AbortSignal): Promise<ModelReply>;
}

export interface ProviderClient extends ModelClient {
  /** The ids of its models. This needs a working key, and calls no model. No run depends on it. */
  listModels(signal: AbortSignal): Promise<string[]>;
}
