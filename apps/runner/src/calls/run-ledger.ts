import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import type { Usage } from '#core/models/messages';
import { addSpend } from '#core/results/result';
import { ModelStopper } from '#runs/lifecycle/model-stopper';
import { SpendRepository } from '#storage/runs/spend.repository';
import { patiently } from '../patiently.ts';
import { ActiveRun } from './active-run.ts';
import type { CallScope } from './call-scope.ts';
import type { ModelHealth } from './model-health.ts';

/** Records what calls mean for their run as a whole: its spend, and its stopped models. */
@Injectable()
export class RunLedger {
  private readonly writing = new Set<Promise<void>>();

  constructor(
    private readonly spend: SpendRepository,
    private readonly stopper: ModelStopper,
  ) {}

  charge(scope: CallScope, usage: Usage | null | undefined, costUsd: number | null): void {
    const { inputTokens = null, outputTokens = null } = usage ?? {};
    scope.spend = addSpend(scope.spend, { inputTokens, outputTokens, costUsd });
    if (scope.isAbandoned) this.addLoose(scope.run, costUsd);
  }

  /** The scope's cell is left for later, with no result to carry what it has spent. */
  abandon(scope: CallScope): void {
    scope.isAbandoned = true;
    this.addLoose(scope.run, scope.spend.costUsd);
  }

  /** A provider has answered without saying what it used, so any total would be too low. */
  markCostUnknown(run: ActiveRun): void {
    if (run.isCostKnown) this.write(run, () => this.spend.markUnknown(run.id));
    run.isCostKnown = false;
  }

  stop({ run, purpose, place }: CallScope, health: ModelHealth, cause: string): void {
    if (health.stopped) return;
    const stop = { runId: run.id, role: health.role, reason: `${health.role} was stopped. ${cause}` };
    health.stop(stop.reason);
    const answersWith = (model: string | null): boolean =>
      model !== null && ActiveRun.roleOf(model, 'answer') === health.role;
    const candidates = run.plan.candidates.flatMap(({ model }, at) =>
      purpose === 'answer' && (at === place.candidate || answersWith(model)) ? at : [],
    );
    patiently(() => this.stopper.stop(stop, run.resumes, candidates)).catch((err: unknown) =>
      log.warn({ err, runId: run.id }, 'A stop could not be recorded'),
    );
  }

  async flush(): Promise<void> {
    await Promise.all(this.writing);
  }

  private addLoose(run: ActiveRun, costUsd: number | null): void {
    if (costUsd) this.write(run, () => this.spend.addLoose(run.id, costUsd));
  }

  private write(run: ActiveRun, work: () => Promise<void>): void {
    const written = patiently(work)
      .catch((err: unknown) => log.warn({ err, runId: run.id }, 'Spend could not be recorded'))
      .finally(() => this.writing.delete(written));
    this.writing.add(written);
  }
}
