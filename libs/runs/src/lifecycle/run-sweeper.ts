import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import { BatchQueue } from '#queue/batch-queue';
import { RunRepository } from '#storage/runs/run.repository';
import { BatchRepository } from '#storage/work/batch.repository';
import { LaneRepository } from '#storage/work/lane.repository';
import { ModelStopper } from './model-stopper.ts';
import { RunFeeder } from './run-feeder.ts';
import { RunFinisher } from './run-finisher.ts';

/** The one recovery path: from PostgreSQL alone, it takes every active run's next step, whoever dropped it. */
@Injectable()
export class RunSweeper {
  constructor(
    private readonly runs: RunRepository,
    private readonly lanes: LaneRepository,
    private readonly batches: BatchRepository,
    private readonly queue: BatchQueue,
    private readonly feeder: RunFeeder,
    private readonly finisher: RunFinisher,
    private readonly stopper: ModelStopper,
  ) {}

  /** Says whether any run is active. */
  async sweep(): Promise<boolean> {
    const active = await this.runs.activeIds();
    if (active.length === 0) return false;
    void this.queue.offer(await this.batches.takeStranded());
    for (const runId of active) {
      try {
        await this.stopper.failSome(runId);
        await this.lanes.rewindIncomplete(runId);
        await this.feeder.feed(runId);
        await this.finisher.finishIfDone(runId);
      } catch (err) {
        log.warn({ err, runId }, 'A run could not be swept');
      }
    }
    return true;
  }
}
