import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import { checkBudget, formatUsd } from '#core/costs/budget';
import { badInput, conflict } from '#core/errors';
import { hasEnded, isActive } from '#core/plans/run-status';
import { Database } from '#storage/database/database';
import { ResultWriteRepository } from '#storage/results/result-write.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import { SpendRepository } from '#storage/runs/spend.repository';
import { StopRepository } from '#storage/runs/stop.repository';
import { RunFeeder } from './run-feeder.ts';
import { RunFinisher } from './run-finisher.ts';

/** Sets a paused or ended run going again. Its cost depends on what is missing, and not on what is done. */
@Injectable()
export class RunResumer {
  constructor(
    private readonly db: Database,
    private readonly runs: RunRepository,
    private readonly results: ResultWriteRepository,
    private readonly spend: SpendRepository,
    private readonly stops: StopRepository,
    private readonly feeder: RunFeeder,
    private readonly finisher: RunFinisher,
  ) {}

  /** A new budget is for the whole run, what it has spent included. With none, the present one stays. */
  async resume(runId: string, budgetUsd: number | null): Promise<RunRecord> {
    const resumed = await this.db.transaction(async () => {
      const run = await this.runs.lock(runId);
      if (isActive(run.status))
        throw conflict(`The run is ${run.status}. Only a paused or ended run can be resumed.`);
      if (run.superseded) {
        throw conflict(
          'An upgrade has replaced the built-in entries that this run ran on. Start a new run instead.',
        );
      }
      if (budgetUsd !== null) await this.openBudget(run, budgetUsd);
      await this.feeder.reopen(run);
      // A run that scores another's answers calls no candidate, so it cannot mend a missing one.
      if (!run.plan.rescoredFrom) await this.results.clearErrors(runId);
      await this.results.clearUnscored(runId);
      await this.stops.clear(runId);
      return this.runs.update(runId, {
        status: 'QUEUED',
        statusReason: null,
        finishedAt: null,
        attempt: run.attempt + (hasEnded(run.status) ? 1 : 0),
        resumes: run.resumes + 1,
        revision: run.revision + 1,
        budgetUsd: budgetUsd ?? run.budgetUsd,
      });
    });
    log.info({ runId, attempt: resumed.attempt }, 'Run resumed');
    await this.feeder.setGoing(runId);
    await this.finisher.finishIfDone(runId);
    return resumed;
  }

  private async openBudget(run: RunRecord, budgetUsd: number): Promise<void> {
    checkBudget(run.plan, budgetUsd);
    const spent = await this.spend.recorded(run.id);
    if (budgetUsd <= spent) {
      throw badInput(
        `\`budgetUsd\` is for the whole run, which has already spent ${formatUsd(spent)}. Give more than that.`,
      );
    }
    await this.spend.openBudget(run.id);
  }
}
