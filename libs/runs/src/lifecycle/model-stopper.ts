import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import { hasEnded } from '#core/plans/run-status';
import { Broadcasts } from '#queue/broadcasts';
import { Database } from '#storage/database/database';
import { RunRepository } from '#storage/runs/run.repository';
import { type Stop, StopRepository } from '#storage/runs/stop.repository';
import { LaneRepository } from '#storage/work/lane.repository';
import { RunFinisher } from './run-finisher.ts';

/** Stops a model for the rest of a run, on every runner. */
@Injectable()
export class ModelStopper {
  constructor(
    private readonly db: Database,
    private readonly runs: RunRepository,
    private readonly stops: StopRepository,
    private readonly lanes: LaneRepository,
    private readonly finisher: RunFinisher,
    private readonly broadcasts: Broadcasts,
  ) {}

  /** `candidates` are those that it answers for. News from before the run was last resumed is ignored. */
  async stop(stop: Stop, resumes: number, candidates: readonly number[]): Promise<void> {
    const { runId } = stop;
    await this.db.transaction(async () => {
      const run = await this.runs.lock(runId);
      if (run.resumes !== resumes || hasEnded(run.status)) return;
      await this.stops.add(stop);
      await this.lanes.markFailing(runId, candidates, stop.reason);
      log.warn({ runId, role: stop.role }, 'A model was stopped');
    });
    this.broadcasts.send('run-stopped');
    while (await this.failSome(runId));
    await this.finisher.finishIfDone(runId);
  }

  /** Marks the next cells of stopped models ERROR. False if there were none. */
  async failSome(runId: string): Promise<boolean> {
    if (!(await this.lanes.hasCellsToFail(runId))) return false;
    await this.db.transaction(async () => this.lanes.failNext(await this.runs.lock(runId)));
    return true;
  }
}
