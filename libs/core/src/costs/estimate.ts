import { costOf, type Price } from '../models/price.ts';
import { laneSizeOf } from '../plans/cells.ts';
import { promptFor, systemPromptFor } from '../plans/prompts.ts';
import { type PlanCandidate, planned, type RunPlan } from '../plans/run-plan.ts';
import { modelsOf } from '../scorers/scorers.ts';
import { unpricedModelsOf } from './budget.ts';
import type { ShapedEntry } from './request-key.ts';
import { LIKELY_IMAGE_TOKENS, likelyTokensIn } from './tokens.ts';

interface Range {
  low: number;
  high: number;
}

interface Spread {
  count: number;
  mean: number;
  deviation: number | null;
}

/** The tokens that a candidate's results used in an earlier run. The judges' are added together. */
export type SeenUsage = Record<'input' | 'output' | 'judgeInput' | 'judgeOutput', Spread | null>;

/** What an earlier run says of a candidate, and how long its inputs looked. */
export interface Precedent {
  usage: SeenUsage;
  likelyInput: number;
}

export interface RunEstimate {
  answerCalls: number;
  judgeCalls: number;
  costUsd: Range | null;
  unpricedModels: string[];
}

/** Tokens that are assumed until a slice has been run. The high ends allow for reasoning. */
const ANSWER: Range = { low: 1, high: 4096 };
const VERDICT: Range = { low: 1, high: 2048 };
const JUDGE_INSTRUCTIONS = 250;

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const times = ({ low, high }: Range, factor: number): Range => ({ low: low * factor, high: high * factor });
const plus = (a: Range, b: Range): Range => ({ low: a.low + b.low, high: a.high + b.high });

/** Tokenizers differ this much from four bytes a token. */
const about = (tokens: number): Range => ({ low: tokens / 2, high: tokens * 2 + 20 });

/** About 99% for the mean of the results to come, and never tighter than 5%, since a slice is seldom random. */
function likeSeen({ count, mean: centre, deviation }: Spread): Range {
  const margin = Math.max(
    centre * Math.max(0.05, 1 / (count + 1) ** 1.5),
    (3 * (deviation ?? centre)) / Math.sqrt(count),
  );
  return { low: Math.max(0, centre - margin), high: centre + margin };
}

/** The mean length of a candidate's input on these entries, in tokens. */
export function likelyInputOf(
  plan: RunPlan,
  candidate: PlanCandidate,
  entries: readonly ShapedEntry[],
): number {
  return mean(
    entries.map((entry) => {
      const texts = [
        systemPromptFor(plan, candidate, entry.shape, entry) ?? '',
        ...entry.turns.map(({ content }) => content),
        promptFor(plan.promptTemplate, entry.shape, entry),
      ];
      return 7 + likelyTokensIn(texts.join('')) + entry.attachmentIds.length * LIKELY_IMAGE_TOKENS;
    }),
  );
}

function costRange(price: Price | null, input: Range, output: Range): Range {
  const at = (end: keyof Range): number =>
    costOf(price, {
      inputTokens: input[end],
      outputTokens: output[end],
      cacheReadTokens: 0,
      cacheWriteTokens: 0,
    }) ?? 0;
  return { low: at('low'), high: at('high') };
}

function cellCost(
  plan: RunPlan,
  candidate: PlanCandidate,
  entries: readonly ShapedEntry[],
  precedent?: Precedent,
): Range {
  const seen = precedent?.usage;
  const model = candidate.model === null ? null : planned(plan.models[candidate.model]);
  const likelyInput = likelyInputOf(plan, candidate, entries);
  const growth = likelyInput / (precedent?.likelyInput ?? likelyInput);
  // Inputs of another length may be billed in proportion, or may be a small part of what was billed.
  const resized = ({ low, high }: Range): Range => ({
    low: low * Math.min(1, growth),
    high: high * Math.max(1, growth),
  });
  const input = seen?.input ? resized(likeSeen(seen.input)) : about(likelyInput);
  const output = seen?.output
    ? likeSeen(seen.output)
    : { ...ANSWER, high: model?.maxOutputTokens ?? ANSWER.high };

  const answer = costRange(model?.price ?? null, input, output);
  const steps = seen?.output ? 1 : (candidate.agent?.tools?.maxSteps ?? 1);

  const judges = plan.scorers.flatMap(modelsOf).map((name) => planned(plan.models[name]));
  const material = JUDGE_INSTRUCTIONS + mean(entries.map(({ cells }) => likelyTokensIn(cells.join(''))));
  // Where every candidate and trial gives the same answer, one verdict serves them all.
  const leastShare = 1 / (plan.candidates.length * plan.trials);
  return judges.reduce(
    (sum, { price, maxOutputTokens }) => {
      if (seen?.judgeInput && seen.judgeOutput) {
        const each = (spread: Spread): Range => times(likeSeen(spread), 1 / judges.length);
        return plus(sum, costRange(price, resized(each(seen.judgeInput)), each(seen.judgeOutput)));
      }
      const { low, high } = costRange(price, plus(about(material), output), {
        ...VERDICT,
        high: maxOutputTokens ?? VERDICT.high,
      });
      return plus(sum, { low: low * leastShare, high });
    },
    { low: answer.low, high: answer.high * steps },
  );
}

/** `entries` are spread evenly over the run's rows, and `precedents` are in the order of its candidates. */
export function estimateRun(
  plan: RunPlan,
  entries: readonly ShapedEntry[],
  precedents: readonly (Precedent | undefined)[],
): RunEstimate {
  const answerCalls = laneSizeOf(plan) * plan.candidates.length;
  const unpricedModels = unpricedModelsOf(plan);
  const costs = plan.candidates.map((candidate, at) => cellCost(plan, candidate, entries, precedents[at]));
  return {
    answerCalls,
    judgeCalls: answerCalls * plan.scorers.flatMap(modelsOf).length,
    costUsd: unpricedModels.length > 0 ? null : times(costs.reduce(plus), laneSizeOf(plan)),
    unpricedModels,
  };
}
