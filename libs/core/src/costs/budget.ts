import { badInput, quotedList } from '../errors.ts';
import type { RunPlan } from '../plans/run-plan.ts';

export function unpricedModelsOf({ models }: Pick<RunPlan, 'models'>): string[] {
  return Object.values(models).flatMap(({ name, price }) => (price ? [] : name));
}

export const formatUsd = (usd: number): string =>
  `$${usd.toLocaleString('en-US', { maximumSignificantDigits: 6 })}`;

/** Refuses a budget that could not be kept. */
export function checkBudget(plan: Pick<RunPlan, 'models'>, budgetUsd: number | null | undefined): void {
  if (budgetUsd === null || budgetUsd === undefined) return;
  if (!(budgetUsd > 0 && Number.isFinite(budgetUsd))) throw badInput('`budgetUsd` must be more than 0.');
  const unpriced = unpricedModelsOf(plan);
  if (unpriced.length > 0) {
    throw badInput(
      `A budget needs a price for every model, and there is none for ${quotedList(unpriced)}. ` +
        'Set it with `configureModel` and start a new run, or leave the budget out.',
    );
  }
}

/** What a runner asks of a run's budget. */
export interface ShareRequest {
  spentUsd: number;
  /** For its calls in flight. */
  reservedUsd: number;
  /** For the calls that it would start now. With 0, it hands back all that it has not used. */
  askedUsd: number;
}

export interface ShareGrant {
  /** All that the runner may have spent and reserved. */
  usd: number;
  /** It got less than it asked for, and no other runner has anything to hand back. */
  isLast: boolean;
}

const ROUNDING_USD = 1e-9;

/** A share is lost with its runner, so it holds little beyond what was asked. */
const SPARE = { ofRoom: 1 / 32, ofAsked: 64 };

/**
 * `roomUsd` is the budget less the other runners' shares. While another runner may still hand something back, one
 * that cannot have what it asks gets nothing, so that the remainder ends up whole in one place.
 */
export function shareOf(
  { spentUsd, reservedUsd, askedUsd }: ShareRequest,
  roomUsd: number,
  othersBusy: boolean,
): ShareGrant {
  const held = spentUsd + reservedUsd;
  const left = roomUsd - held - askedUsd;
  if (askedUsd === 0 || (left < ROUNDING_USD && othersBusy)) return { usd: held, isLast: false };
  if (left < ROUNDING_USD) return { usd: Math.max(held, roomUsd), isLast: true };
  return { usd: held + askedUsd + Math.min(left * SPARE.ofRoom, askedUsd * SPARE.ofAsked), isLast: false };
}
