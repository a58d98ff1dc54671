import type { Delivery } from './model.ts';

export type ProviderKind =
  | 'OPENAI'
  | 'OPENAI_COMPATIBLE'
  | 'AZURE_OPENAI'
  | 'OPENROUTER'
  | 'ANTHROPIC'
  | 'GEMINI'
  | 'BEDROCK'
  | 'TESSERACT';

/** The local OCR engine, which every installation has. */
export const TESSERACT = { name: 'tesseract', models: ['eng', 'fra', 'eng+fra'] };

/** What the built-in agent runs on where no default model is set. It needs no key and costs nothing. */
export const LOCAL_ENGINE = 'tesseract/eng+fra';

/** How hard and how long a provider is tried. Null takes the default for its kind. */
export interface ProviderLimits {
  maxConcurrency: number | null;
  requestsPerMinute: number | null;
  tokensPerMinute: number | null;
  timeoutSeconds: number | null;
  maxRetries: number | null;
}

/** All that is needed to call a provider. It holds the secret, so it goes in no plan, job, log or reply. */
export interface ProviderConnection extends ProviderLimits {
  name: string;
  kind: ProviderKind;
  baseUrl: string | null;
  apiKey: string | null;
  /** For BEDROCK. */
  region?: string | null;
  /** For ANTHROPIC. */
  workspaceId?: string | null;
}

/** A rate that is null is not limited. */
export interface LimitsInForce extends ProviderLimits {
  maxConcurrency: number;
  timeoutSeconds: number;
  maxRetries: number;
}

/** A compatible server is often one local GPU, which queues what it cannot take. OCR takes a core a call. */
const CONCURRENCY: Partial<Record<ProviderKind, number>> = { OPENAI_COMPATIBLE: 4, TESSERACT: 2 };

export function limitsOf(provider: Partial<ProviderLimits> & { kind?: ProviderKind }): LimitsInForce {
  return {
    maxConcurrency: provider.maxConcurrency ?? (provider.kind && CONCURRENCY[provider.kind]) ?? 32,
    requestsPerMinute: provider.requestsPerMinute ?? null,
    tokensPerMinute: provider.tokensPerMinute ?? null,
    timeoutSeconds: provider.timeoutSeconds ?? 600,
    maxRetries: provider.maxRetries ?? 6,
  };
}

export function defaultPdfDelivery(kind: ProviderKind): Delivery {
  if (kind === 'TESSERACT') return 'IMAGE';
  return ['ANTHROPIC', 'GEMINI', 'BEDROCK'].includes(kind) ? 'NATIVE_PDF' : 'EXTRACTED_TEXT';
}
