import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import { conflict } from '#core/errors';
import { hasEnded, isActive } from '#core/plans/run-status';
import { Broadcasts } from '#queue/broadcasts';
import { Database } from '#storage/database/database';
import { type RunOutcome, RunEventRepository } from '#storage/events/run-event.repository';
import { ProgressRepository } from '#storage/runs/progress.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import { StopRepository } from '#storage/runs/stop.repository';
import { LaneRepository } from '#storage/work/lane.repository';
import { RunOutcomes } from '../outcomes/run-outcomes.ts';

/** Ends or pauses a run. One transaction writes its status, its summaries and its event. */
@Injectable()
export class RunFinisher {
  constructor(
    private readonly db: Database,
    private readonly runs: RunRepository,
    private readonly progress: ProgressRepository,
    private readonly lanes: LaneRepository,
    private readonly stops: StopRepository,
    private readonly events: RunEventRepository,
    private readonly outcomes: RunOutcomes,
    private readonly broadcasts: Broadcasts,
  ) {}

  /** Any number of runners may call this at once. */
  async finishIfDone(runId: string): Promise<void> {
    if (!(await this.progress.isDue(runId))) return;
    await this.stop(runId, async (run) => {
      if (!(await this.progress.isDue(runId))) return null;
      const outcome = await this.outcomes.completed(run);
      const stopped = (await this.stops.of([runId])).map(({ reason }) => reason).join(' ');
      return { ...outcome, statusReason: outcome.statusReason ?? (stopped || null) };
    });
  }

  /** Needs no runner. Runners hear of it, and abort their calls. */
  cancel(runId: string): Promise<RunRecord> {
    return this.stop(runId, async (run) => {
      if (run.status === 'CANCELLED') return null;
      if (hasEnded(run.status))
        throw conflict(`The run has already ended as ${run.status}, so it cannot be cancelled.`);
      return this.outcomes.of(run, { status: 'CANCELLED', statusReason: null });
    });
  }

  /** Runners hear of it, finish their calls in flight, and start no more. */
  pause(runId: string): Promise<RunRecord> {
    return this.stop(runId, async (run) => {
      if (hasEnded(run.status))
        throw conflict(`The run has already ended as ${run.status}, so it cannot be paused.`);
      return isActive(run.status)
        ? this.paused(run, 'It was paused on request. `resumeRun` continues it.')
        : null;
    });
  }

  /** A runner's pause, which is ignored if the run has stopped or been resumed since that runner took it up. */
  async pauseFor(runId: string, resumes: number, reason: string): Promise<void> {
    await this.stop(runId, async (run) =>
      isActive(run.status) && run.resumes === resumes ? this.paused(run, reason) : null,
    );
  }

  private paused(run: RunRecord, statusReason: string): Promise<RunOutcome> {
    return this.outcomes.of(run, { status: 'PAUSED', statusReason });
  }

  private async stop(
    runId: string,
    decide: (run: RunRecord) => Promise<RunOutcome | null>,
  ): Promise<RunRecord> {
    const result = await this.db.transaction(async () => {
      const run = await this.runs.lock(runId);
      const outcome = await decide(run);
      if (!outcome) return run;
      const { status, statusReason } = outcome;
      const ends = hasEnded(status);
      if (ends) await this.lanes.close(runId);
      await this.events.append(run, outcome);
      log.info({ runId, status }, ends ? 'Run ended' : 'Run paused');
      return this.runs.update(runId, { status, statusReason, finishedAt: ends ? new Date() : null });
    });
    this.broadcasts.send('run-stopped');
    return result;
  }
}
