import type { RunPlan } from '#core/plans/run-plan';
import type { ProviderGate } from '../limits/provider-gate.ts';
import type { RunBudget } from '../limits/run-budget.ts';
import type { Purpose } from './call-scope.ts';
import { ModelHealth } from './model-health.ts';
import { SharedVerdicts } from './shared-verdicts.ts';

/** What one runner knows of a run, from when it takes the run up until the run is resumed or has no more work. */
export class ActiveRun {
  readonly verdicts = new SharedVerdicts();
  /** The gates that its calls have come to. */
  readonly gates = new Set<ProviderGate>();
  isCostKnown = true;
  /** The providers that the other runners find to be down. */
  downElsewhere: string[] = [];
  private readonly health = new Map<string, ModelHealth>();

  constructor(
    readonly id: string,
    readonly plan: RunPlan,
    readonly resumes: number,
    readonly budget: RunBudget | null,
  ) {}

  /** A model's two roles are kept apart: a server may refuse to judge, for want of JSON output, and still answer. */
  static roleOf(name: string, purpose: Purpose): string {
    return `${purpose === 'verdict' ? 'The judge ' : ''}${JSON.stringify(name)}`;
  }

  healthOf(role: string): ModelHealth {
    let health = this.health.get(role);
    if (!health) this.health.set(role, (health = new ModelHealth(role)));
    return health;
  }

  /** The most calls that this runner could have in flight to one of the run's providers. */
  get capacity(): number {
    let most = 1;
    for (const gate of this.gates) most = Math.max(most, gate.capacity);
    return most;
  }

  /** This runner's calls to the run's providers, other runs' included. */
  get callsInFlight(): number {
    return this.gates.values().reduce((sum, gate) => sum + gate.inFlight, 0);
  }

  get downHere(): string[] {
    return [...this.health.values()].flatMap(({ isSeenDown, provider }) => (isSeenDown ? provider : []));
  }

  get waitReason(): string | null {
    const reasons = [
      ...this.health.values().map((health) => health.waitReason),
      this.budget?.isHoldingBack
        ? 'Waiting for calls in flight, which have reserved what is left of the budget.'
        : null,
      ...this.gates.values().map((gate) => gate.reasonFor(this.id)),
    ];
    return reasons.find((reason) => reason !== null) ?? null;
  }
}
