import { quotedList } from '#core/errors';
import type { Api } from '../api/client.ts';
import { Refusal } from '../exit.ts';
import { EstimateDocument, type EstimateQuery, type StartRunInput } from '../generated/api.ts';

export type Estimate = EstimateQuery['estimateRun'];

/** What a run would call and cost. It is refused if `startRun` would be. */
export async function estimateOf(api: Api, input: StartRunInput): Promise<Estimate> {
  const { estimateRun: estimate } = await api.ask(EstimateDocument, { input });
  if (input.budgetUsd && estimate.unpricedModels.length > 0) {
    throw new Refusal(
      `A budget needs a price for every model, and there is none for ${quotedList(estimate.unpricedModels)}. ` +
        'Add --no-budget, or set a price with `configureModel`.',
    );
  }
  return estimate;
}
