import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import { conflict } from '#core/errors';
import { hasEnded } from '#core/plans/run-status';
import { Broadcasts } from '#queue/broadcasts';
import { Database } from '#storage/database/database';
import { type RunOutcome, RunEventRepository } from '#storage/events/run-event.repository';
import { ProgressRepository } from '#storage/runs/progress.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import { LaneRepository } from '#storage/work/lane.repository';
import { RunOutcomes } from '../outcomes/run-outcomes.ts';

/** Ends a run's attempt. One transaction writes its status, its summaries and its event. */
@Injectable()
export class RunFinisher {
  constructor(
    private readonly db: Database,
    private readonly runs: RunRepository,
    private readonly progress: ProgressRepository,
    private readonly lanes: LaneRepository,
    private readonly events: RunEventRepository,
    private readonly outcomes: RunOutcomes,
    private readonly broadcasts: Broadcasts,
  ) {}

  /** Any number of runners may call this at once. */
  async finishIfDone(runId: string): Promise<void> {
    const isDue = async (): Promise<boolean> => {
      const progress = await this.progress.find(runId);
      return progress !== null && !hasEnded(progress.status) && progress.done >= progress.total;
    };
    if (!(await isDue())) return;
    await this.end(runId, async (run) => ((await isDue()) ? this.outcomes.completed(run) : null));
  }

  /** Needs no runner. Runners hear of it, and abort their calls. */
  cancel(runId: string): Promise<RunRecord> {
    return this.end(runId, async (run) => {
      if (run.status === 'CANCELLED') return null;
      if (hasEnded(run.status))
        throw conflict(`The run has already ended as ${run.status}, so it cannot be cancelled.`);
      return this.outcomes.cancelled(run);
    });
  }

  private async end(
    runId: string,
    decide: (run: RunRecord) => Promise<RunOutcome | null>,
  ): Promise<RunRecord> {
    const result = await this.db.transaction(async () => {
      const run = await this.runs.lock(runId);
      const outcome = await decide(run);
      if (!outcome) return run;
      const { status, statusReason } = outcome;
      await this.lanes.close(runId);
      await this.events.append(run, outcome);
      log.info({ runId, status }, 'Run ended');
      return this.runs.update(runId, { status, statusReason, finishedAt: new Date() });
    });
    this.broadcasts.send('run-stopped');
    return result;
  }
}
