import { type Delivery, type ModelSpec, type OpenAiApi, splitModelName } from './model.ts';
import { FREE, type Price } from './price.ts';
import { defaultPdfDelivery, type ProviderKind } from './provider.ts';
import type { PublishedFacts } from './published.ts';

/** What an admin has said about a model. */
export interface ModelSettings {
  modelId?: string;
  temperature?: number;
  maxOutputTokens?: number;
  reasoningEffort?: string;
  vision?: boolean;
  pdfDelivery?: Delivery;
  contextWindow?: number;
  api?: OpenAiApi;
  inputUsdPerMillion?: number;
  outputUsdPerMillion?: number;
  cachedInputUsdPerMillion?: number;
  cacheWriteUsdPerMillion?: number;
}

/** An alias shares what is true of its model, such as prices and vision, and has its own sampling settings. */
export function withInherited(alias: ModelSettings, target: ModelSettings = {}): ModelSettings {
  if (target.modelId !== undefined) return alias;
  return {
    ...target,
    temperature: undefined,
    maxOutputTokens: undefined,
    reasoningEffort: undefined,
    ...alias,
  };
}

/** An input price of the admin's also stands for cached input, since the published discount may not be theirs. */
function priceOf(settings: ModelSettings, published: Price | null): Price | null {
  const { inputUsdPerMillion: ownInput } = settings;
  const overlay = (rates: Price | null): Price | null => {
    const input = ownInput ?? rates?.input;
    const output = settings.outputUsdPerMillion ?? rates?.output;
    if (input === undefined || output === undefined) return null;
    return {
      input,
      output,
      cacheRead: settings.cachedInputUsdPerMillion ?? ownInput ?? rates?.cacheRead ?? input,
      cacheWrite: settings.cacheWriteUsdPerMillion ?? ownInput ?? rates?.cacheWrite ?? input,
    };
  };
  const base = overlay(published);
  if (!base || !published?.tiers) return base;
  return { ...base, tiers: published.tiers.map((tier) => ({ ...tier, ...overlay(tier) })) };
}

export function specOf(
  name: string,
  kind: ProviderKind,
  settings: ModelSettings,
  published: PublishedFacts,
): ModelSpec {
  const { provider, modelId } = splitModelName(name);
  const isOcr = kind === 'TESSERACT';
  return {
    name,
    provider,
    modelId: settings.modelId ?? modelId,
    temperature: settings.temperature ?? null,
    maxOutputTokens: settings.maxOutputTokens ?? null,
    reasoningEffort: settings.reasoningEffort ?? null,
    vision: settings.vision ?? (isOcr || null),
    pdfDelivery: settings.pdfDelivery ?? defaultPdfDelivery(kind),
    price: isOcr ? FREE : priceOf(settings, published.price),
    contextWindow: settings.contextWindow ?? published.contextWindow,
    ...(settings.api && { api: settings.api }),
  };
}
