import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import { RunFeeder } from '#runs/lifecycle/run-feeder';
import { type Batch, BatchRepository } from '#storage/work/batch.repository';
import type { Signals } from '../calls/call-scope.ts';
import { patiently } from '../patiently.ts';
import { ActiveRuns } from './active-runs.ts';
import { BatchTasks } from './batch-tasks.ts';
import { CellWorker } from './cell-worker.ts';

/** A batch that has brought down this many runners is not tried again. */
const MOST_TAKES = 8;

/** Works through one batch. Its cells run independently, so a slow one holds only its own slot. */
@Injectable()
export class BatchWorker {
  constructor(
    private readonly runs: ActiveRuns,
    private readonly tasks: BatchTasks,
    private readonly batches: BatchRepository,
    private readonly cells: CellWorker,
    private readonly feeder: RunFeeder,
  ) {}

  /** Resolves once every cell has its final result. If it throws, none of them is still under way. */
  async work(batch: Batch, signals: Signals): Promise<void> {
    const { halt } = signals;
    const worked = await patiently(() => this.runs.of(batch), halt);
    const tasks = await patiently(() => this.tasks.of(worked, batch), halt);
    const { lanes } = worked;
    const underWay: Promise<void>[] = [];
    const failures: unknown[] = [];
    try {
      for (let task; (task = tasks.shift());) {
        await lanes.enter(batch.candidate, halt);
        const work =
          batch.takes > MOST_TAKES
            ? this.cells.giveUp(
                worked.run,
                task,
                `Runners stopped ${MOST_TAKES} times while working on this result.`,
              )
            : this.cells.work(worked.run, task, signals);
        underWay.push(
          work
            .catch((error: unknown) => void failures.push(error))
            .finally(() => lanes.leave(batch.candidate)),
        );
      }
      await this.makeRoom(batch).catch((err: unknown) =>
        log.warn({ err, runId: batch.runId }, 'Feeding failed'),
      );
    } finally {
      await Promise.all(underWay);
    }
    if (failures.length > 0) throw failures[0];
  }

  private async makeRoom(batch: Batch): Promise<void> {
    await this.batches.markBegun(batch.id);
    await this.feeder.feed(batch.runId, batch.candidate);
  }
}
