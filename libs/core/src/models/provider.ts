export const PROVIDER_KINDS = ['OPENAI', 'OPENAI_COMPATIBLE'] as const;

export type ProviderKind = (typeof PROVIDER_KINDS)[number];

/** How hard and how long a provider is tried. Null takes the default for its kind. */
export interface ProviderLimits {
  maxConcurrency: number | null;
  timeoutSeconds: number | null;
  maxRetries: number | null;
}

/** All that is needed to call a provider. It holds the secret, so it goes in no plan, job, log or reply. */
export interface ProviderConnection extends ProviderLimits {
  name: string;
  kind: ProviderKind;
  baseUrl: string | null;
  apiKey: string | null;
}

/** The limits in force. A compatible server is often one local GPU, which queues what it cannot take. */
export function limitsOf(
  provider: ProviderLimits & { kind: ProviderKind },
): Record<keyof ProviderLimits, number> {
  return {
    maxConcurrency: provider.maxConcurrency ?? (provider.kind === 'OPENAI_COMPATIBLE' ? 4 : 32),
    timeoutSeconds: provider.timeoutSeconds ?? 600,
    maxRetries: provider.maxRetries ?? 6,
  };
}
