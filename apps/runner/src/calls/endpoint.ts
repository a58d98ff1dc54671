import type { ModelReply, ModelRequest } from '#core/models/messages';
import type { ProviderLimits } from '#core/models/provider';

/** Something that answers like a model but has no provider and no price, such as an HTTP agent. */
export interface Endpoint {
  /** Endpoints of one name share their limits, across runs and runners. Users see it in a run's reason to wait. */
  name: string;
  /** What is left out or null takes the default of an OpenAI-compatible provider. */
  limits: Partial<ProviderLimits>;
  /** Makes exactly one attempt, and throws a CallError that says what kind of failure it met. */
  client: { generate(request: ModelRequest, signal: AbortSignal): Promise<ModelReply> };
}
