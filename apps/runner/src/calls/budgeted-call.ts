import { mostInputTokens } from '#core/costs/tokens';
import type { ModelReply, ModelRequest, Usage } from '#core/models/messages';
import type { ModelSpec } from '#core/models/model';
import { mostCostOf, type Price } from '#core/models/price';
import { claudeSettings } from '#providers/reasoning';
import type { RunBudget } from '../limits/run-budget.ts';
import type { ModelHealth } from './model-health.ts';

/** The output cap for a model that has none of its own. Nearly every model accepts the first. */
const CAP = { first: 4096, highest: 65_536, growth: 4, lowest: 64 };

/**
 * One call's dealings with its run's budget. A cap of Assay's own choosing must not change a score, so a reply
 * that it cuts off is asked for again under a higher one.
 */
export class BudgetedCall {
  /** A reply that Assay's cap cut off, which stands if the model takes no higher cap. */
  cutOff: ModelReply | undefined;
  private readonly inputBound: number;
  /** Room for a fixed thinking budget, which a lower cap would shrink. */
  private readonly thinkingTokens: number;
  private wantedCap: number;
  private held = { usd: 0, cap: 0 };

  constructor(
    readonly budget: RunBudget,
    private readonly model: ModelSpec,
    private readonly price: Price,
    request: ModelRequest,
    private readonly seen: ModelHealth['mostTokens'],
  ) {
    this.inputBound = mostInputTokens(model, request);
    const thinking = model.modelId.includes('claude') ? claudeSettings(model).thinking : undefined;
    this.thinkingTokens = thinking?.type === 'enabled' ? thinking.budget_tokens : 0;
    const room = model.contextWindow === null ? Infinity : Math.floor(model.contextWindow / 2);
    this.wantedCap = model.maxOutputTokens ?? Math.min(CAP.first + this.thinkingTokens, room);
  }

  /** The budget's last dollars bought a lower cap than was wanted. */
  get isSqueezed(): boolean {
    return this.held.cap < this.wantedCap;
  }

  /** The model under the cap that was paid for, which needs one `release`. Null if there is no money yet. */
  async reserve(): Promise<ModelSpec | null> {
    const inputTokens = this.inputBound + this.seen.unforeseen;
    const costAt = (cap: number): number => mostCostOf(this.price, inputTokens, cap);
    const mayBeLower = this.model.maxOutputTokens === null && !this.cutOff;
    const leastCap = mayBeLower
      ? Math.min(this.wantedCap, Math.max(CAP.lowest + this.thinkingTokens, 2 * this.seen.output))
      : this.wantedCap;
    const usd = await this.budget.reserve(costAt(this.wantedCap), costAt(leastCap));
    if (usd === null) return null;
    let cap = this.wantedCap;
    while (costAt(cap) > usd) cap = Math.max(leastCap, Math.floor(cap * 0.9));
    this.held = { usd, cap };
    return { ...this.model, maxOutputTokens: cap };
  }

  /** With a null cost, the call may have been billed for anything up to its reservation. */
  release(costUsd: number | null, usage?: Usage | null): void {
    if (usage) {
      // A gateway may add a prompt of its own.
      this.seen.unforeseen = Math.max(this.seen.unforeseen, usage.inputTokens - this.inputBound);
      this.seen.output = Math.max(this.seen.output, usage.outputTokens);
    }
    this.budget.release(this.held.usd, costUsd ?? this.held.usd);
  }

  /** Whether a reply is the model's own. If not, the call is to be made again, once there is money for it. */
  accepts(reply: ModelReply): boolean {
    const reachedCap =
      reply.stopReason === 'TRUNCATED' && (reply.usage?.outputTokens ?? Infinity) >= this.held.cap * 0.9;
    if (!reachedCap || this.model.maxOutputTokens !== null) return true;
    if (this.isSqueezed) this.budget.exhaust();
    else if (this.wantedCap >= CAP.highest) return true;
    else {
      this.cutOff = reply;
      this.wantedCap *= CAP.growth;
    }
    return false;
  }
}
