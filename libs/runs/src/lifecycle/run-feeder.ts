import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import { laneSizeOf } from '#core/plans/cells';
import type { PlannedRun } from '#core/plans/run-plan';
import { BatchQueue } from '#queue/batch-queue';
import { BatchRepository } from '#storage/work/batch.repository';
import { LaneRepository } from '#storage/work/lane.repository';

/** Batches that wait in each lane, for each runner. This window is what bounds memory, in Node and in Redis. */
export const WINDOW = 2;
const LARGEST_BATCH = 128;
const SMALLEST_BATCH = 8;

/** Many lanes get smaller batches, so that one from each holds about this many cells. */
const CELLS_A_ROUND = { usual: 4096, leastEach: 24 };

/** Feeds a run's cells to the runners, a few batches at a time. */
@Injectable()
export class RunFeeder {
  constructor(
    private readonly lanes: LaneRepository,
    private readonly batches: BatchRepository,
    private readonly queue: BatchQueue,
  ) {}

  /** Lays out the run's work, within the transaction that makes it active. */
  async open({ id, plan }: PlannedRun): Promise<void> {
    const size = laneSizeOf(plan);
    // Even a short run is cut in many batches, so that the runners end together. Many lanes share that number.
    const batches = Math.ceil(80 / Math.max(2, plan.candidates.length));
    const fitting = Math.max(
      CELLS_A_ROUND.leastEach,
      Math.floor(CELLS_A_ROUND.usual / plan.candidates.length),
    );
    const batchSize = Math.min(LARGEST_BATCH, fitting, Math.max(SMALLEST_BATCH, Math.ceil(size / batches)));
    await this.lanes.open(id, { candidates: plan.candidates.length, size, batchSize });
  }

  /** As `open`, for what a run has left undone or failed at. */
  async reopen(run: PlannedRun): Promise<void> {
    await this.open(run);
    await this.lanes.reopen(run);
  }

  /** Offers the work of a run that has just become active. It never fails, since the sweep would do the same. */
  async setGoing(runId: string): Promise<void> {
    try {
      await this.lanes.cutBatches(runId, null, WINDOW);
      // A run of many candidates may have hundreds of jobs waiting.
      void this.queue.offerFirst(await this.batches.unowned(runId));
    } catch (err) {
      log.warn({ err, runId }, 'Feeding failed');
    }
  }

  /** Tops up the window of one lane, or of all. */
  async feed(runId: string, candidate: number | null = null): Promise<void> {
    void this.queue.offer(await this.lanes.cutBatches(runId, candidate, WINDOW));
  }
}
