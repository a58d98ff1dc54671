import type { Usage } from './messages.ts';

/** US dollars a million tokens. */
export interface Rates {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface Price extends Rates {
  /** Rates for the whole of a call with a longer input, in rising order. */
  tiers?: (Rates & { aboveInputTokens: number })[];
}

export const FREE: Price = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

/** What a call cost in US dollars, or null where that is unknown. */
export function costOf(price: Price | null, usage: Usage | null | undefined): number | null {
  if (usage?.reportedCostUsd !== undefined) return usage.reportedCostUsd;
  if (!price) return null;
  if (!usage) return mostCostOf(price, 1, 1) === 0 ? 0 : null;
  const { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens } = usage;
  const rates = price.tiers?.findLast((tier) => inputTokens > tier.aboveInputTokens) ?? price;
  const freshTokens = Math.max(0, inputTokens - cacheReadTokens - cacheWriteTokens);
  return (
    (freshTokens * rates.input +
      cacheReadTokens * rates.cacheRead +
      cacheWriteTokens * rates.cacheWrite +
      outputTokens * rates.output) /
    1e6
  );
}

/** The most that a call of up to this many tokens can cost, however the provider's cache treats it. */
export function mostCostOf(price: Price, inputTokens: number, outputTokens: number): number {
  const reachable = [price, ...(price.tiers ?? []).filter((tier) => inputTokens > tier.aboveInputTokens)];
  const costs = reachable.map(
    ({ input, cacheRead, cacheWrite, output }) =>
      inputTokens * Math.max(input, cacheRead, cacheWrite) + outputTokens * output,
  );
  return Math.max(...costs) / 1e6;
}
