import type { RunPlan } from '#core/plans/run-plan';
import { NO_SPEND, type Spend } from '#core/results/result';

/** What one runner knows of one attempt of a run, for as long as it has work from it. */
export interface ActiveRun {
  id: string;
  plan: RunPlan;
  /** Models that refuse every request, with the reason. */
  stoppedModels: Map<string, string>;
}

/** Whom some calls are made for, and what they have used so far, retries and failures included. */
export class CallScope {
  spend: Spend = NO_SPEND;
  /** The time of the attempts that succeeded. Waiting for a turn or a retry is not the model's latency. */
  latencyMs = 0;

  constructor(
    readonly run: ActiveRun,
    readonly purpose: 'answer' | 'verdict',
    readonly signal: AbortSignal,
  ) {}
}
