import { between } from '../validation.ts';

/** The limits that an admin may set on calls to a provider or to an agent's endpoint. */
export const callLimits = {
  maxConcurrency: between(1, 10_000).nullish(),
  requestsPerMinute: between(1, 100_000_000).nullish(),
  timeoutSeconds: between(0.1, 86_400).nullish(),
  maxRetries: between(0, 100).nullish(),
};
