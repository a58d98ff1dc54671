import * as fc from 'fast-check';
import { specOf } from './model-settings.ts';
import { costOf, FREE, mostCostOf } from './price.ts';
import { publishedFacts } from './published.ts';

const usage = (counts) => ({
  inputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  outputTokens: 0,
  ...counts,
});
const priceOf = async (kind, modelId, settings = {}): Promise<any> =>
  specOf(`p/${modelId}`, kind, settings, await publishedFacts(kind, modelId)).price;

const OWN = { inputUsdPerMillion: 1, cachedInputUsdPerMillion: 0.1, outputUsdPerMillion: 10 };

it('charges cached input at its own rate, and reasoning as output', async () => {
  const price = await priceOf('OPENAI_COMPATIBLE', 'm', OWN);
  expect(costOf(price, usage({ inputTokens: 1000, cacheReadTokens: 800 }))).toBeCloseTo(0.00028, 12);
  expect(costOf(price, usage({ outputTokens: 500 }))).toBeCloseTo(0.005, 12);
});

it('gives null, never 0, for an unknown price or an uncounted call', async () => {
  expect(await priceOf('OPENAI', 'no-such-model')).toBeNull();
  expect(await priceOf('OPENAI_COMPATIBLE', 'gpt-4o')).toBeNull();
  expect(await priceOf('OPENAI_COMPATIBLE', 'm', { inputUsdPerMillion: 1 })).toBeNull();
  expect(costOf(null, usage({ inputTokens: 5 }))).toBeNull();
  expect(costOf(await priceOf('OPENAI', 'gpt-4o'), null)).toBeNull();
  expect(costOf(FREE, null)).toBe(0);
});

it("takes the provider's own figure where it gives one", () => {
  expect(costOf(null, usage({ reportedCostUsd: 0.25 }))).toBe(0.25);
});

it("lays an admin's price over the published one", async () => {
  const published = await priceOf('OPENAI', 'gpt-4o');
  expect(await priceOf('OPENAI', 'gpt-4o', { outputUsdPerMillion: 0 })).toEqual({ ...published, output: 0 });
  expect(await priceOf('OPENAI', 'gpt-4o', { inputUsdPerMillion: 9 })).toMatchObject({
    input: 9,
    cacheRead: 9,
  });
});

it('agrees with the price package, long inputs included, and never exceeds the most that it reserved', async () => {
  const { calcPrice } = await import('@pydantic/genai-prices');
  const price = await priceOf('ANTHROPIC', 'claude-sonnet-4-5');
  const tokens = fc.nat(150_000);
  await fc.assert(
    fc.property(tokens, tokens, tokens, tokens, (fresh, read, written, output) => {
      const input = fresh + read + written;
      const cost = costOf(price, {
        inputTokens: input,
        cacheReadTokens: read,
        cacheWriteTokens: written,
        outputTokens: output,
      });
      const counts = {
        input_tokens: input,
        cache_read_tokens: read,
        cache_write_tokens: written,
        output_tokens: output,
      };
      expect(cost).toBeCloseTo(
        Number(calcPrice(counts, 'claude-sonnet-4-5', { providerId: 'anthropic' })?.total_price),
        9,
      );
      expect(cost).toBeLessThanOrEqual(mostCostOf(price, input, output) + 1e-12);
    }),
    {
      seed: 1,
      examples: [
        [100_000, 100_000, 0, 1],
        [100_000, 100_000, 1, 1],
      ],
    },
  );
});
