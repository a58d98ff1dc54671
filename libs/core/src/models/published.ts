import type { ModelPrice } from '@pydantic/genai-prices';
import { FREE, type Price, type Rates } from './price.ts';
import type { ProviderKind } from './provider.ts';

export interface PublishedFacts {
  price: Price | null;
  contextWindow: number | null;
}

const UNKNOWN: PublishedFacts = { price: null, contextWindow: null };

/** A compatible server may host any model at any price, so it has no entry. */
const SELLERS: Partial<Record<ProviderKind, string>> = {
  OPENAI: 'openai',
  AZURE_OPENAI: 'azure',
  OPENROUTER: 'openrouter',
  ANTHROPIC: 'anthropic',
  GEMINI: 'google',
  BEDROCK: 'aws',
};

function ratesAbove(prices: ModelPrice, inputTokens: number): Rates {
  const rate = (key: string): number | undefined => {
    const price = prices[key];
    if (typeof price !== 'object') return price;
    return price.tiers.findLast(({ start }) => start <= inputTokens)?.price ?? price.base;
  };
  const input = rate('input_mtok') ?? 0;
  return {
    input,
    output: rate('output_mtok') ?? 0,
    cacheRead: rate('cache_read_mtok') ?? input,
    cacheWrite: rate('cache_write_mtok') ?? input,
  };
}

function plainPrice(prices: ModelPrice): Price | null {
  if (prices.input_mtok === undefined || prices.output_mtok === undefined) return null;
  const starts = Object.values(prices).flatMap((price) =>
    typeof price === 'object' ? price.tiers.map(({ start }) => start) : [],
  );
  const tiers = [...new Set(starts)]
    .toSorted((a, b) => a - b)
    .map((aboveInputTokens) => ({ aboveInputTokens, ...ratesAbove(prices, aboveInputTokens) }));
  return { ...ratesAbove(prices, 0), ...(tiers.length > 0 && { tiers }) };
}

/** What the price package, which is offline, says of a model today. */
export async function publishedFacts(kind: ProviderKind, modelId: string): Promise<PublishedFacts> {
  const providerId = SELLERS[kind];
  if (!providerId) return UNKNOWN;
  const { calcPrice } = await import('@pydantic/genai-prices');
  const known = calcPrice({}, modelId.replace(/^models\//, ''), { providerId });
  if (!known) return UNKNOWN;
  return {
    price: kind === 'OPENROUTER' && modelId.endsWith(':free') ? FREE : plainPrice(known.model_price),
    contextWindow: known.model.context_window ?? null,
  };
}
