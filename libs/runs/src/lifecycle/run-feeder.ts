import { Injectable } from '@nestjs/common';
import { laneSizeOf } from '#core/plans/cells';
import type { PlannedRun } from '#core/plans/run-plan';
import { BatchQueue } from '#queue/batch-queue';
import { LaneRepository } from '#storage/work/lane.repository';

/** Batches that wait in each lane, for each runner. This window is what bounds memory, in Node and in Redis. */
const WINDOW = 2;
const LARGEST_BATCH = 128;
const SMALLEST_BATCH = 8;

/** Feeds a run's cells to the runners, a few batches at a time. */
@Injectable()
export class RunFeeder {
  constructor(
    private readonly lanes: LaneRepository,
    private readonly queue: BatchQueue,
  ) {}

  /** Lays out the run's work, within the transaction that makes it active. */
  async open({ id, plan }: PlannedRun): Promise<void> {
    const size = laneSizeOf(plan);
    // Even a short lane is cut in several batches, so that it spreads over the runners.
    const batchSize = Math.min(LARGEST_BATCH, Math.max(SMALLEST_BATCH, Math.ceil(size / 16)));
    await this.lanes.open(id, { candidates: plan.candidates.length, size, batchSize });
  }

  /** Tops up the window of one lane, or of all. */
  async feed(runId: string, candidate: number | null = null): Promise<void> {
    this.queue.offer(await this.lanes.cutBatches(runId, candidate, WINDOW));
  }
}
