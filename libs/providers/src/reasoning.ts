import type { ModelSpec } from '#core/models/model';

/** What a level means to the older models that take only a budget of tokens. */
const BUDGETS = new Map(
  Object.entries({
    none: 0,
    minimal: 1024,
    low: 2048,
    medium: 8192,
    high: 16_384,
    xhigh: 24_576,
    max: 24_576,
  }),
);

/** The budget to send, or undefined where the effort goes as a level. */
export function thinkingBudget(effort: string, takesLevels: boolean): number | undefined {
  if (/^\d+$/.test(effort)) return Number(effort);
  return takesLevels && effort !== 'none' ? undefined : BUDGETS.get(effort);
}

const CLAUDE_TO_4_5 = /claude-(3|[a-z]+-4(-[0-5])?(?!-?\d\b))/;
const CLAUDE_LEAST_BUDGET = 1024;
const CLAUDE_ANSWER_TOKENS = 16_384;

interface ClaudeSettings {
  thinking?: { type: 'adaptive' } | { type: 'disabled' } | { type: 'enabled'; budget_tokens: number };
  effort?: string;
  /** Claude needs an output cap, and one above any budget. */
  maxTokens: number;
}

export function claudeSettings({
  modelId,
  reasoningEffort: effort,
  maxOutputTokens,
}: ModelSpec): ClaudeSettings {
  const maxTokens = maxOutputTokens ?? CLAUDE_ANSWER_TOKENS;
  if (effort === null) return { maxTokens };
  const budget = thinkingBudget(effort, !CLAUDE_TO_4_5.test(modelId));
  if (budget === undefined) return { thinking: { type: 'adaptive' }, effort, maxTokens };
  if (budget === 0) return { thinking: { type: 'disabled' }, maxTokens };
  const cap = maxOutputTokens ?? budget + CLAUDE_ANSWER_TOKENS;
  const fitted = budget < cap ? budget : Math.max(CLAUDE_LEAST_BUDGET, Math.floor(cap / 2));
  return { thinking: { type: 'enabled', budget_tokens: fitted }, maxTokens: cap };
}
