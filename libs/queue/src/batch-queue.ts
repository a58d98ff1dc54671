import { InjectQueue } from '@nestjs/bull';
import { Injectable } from '@nestjs/common';
import type { Queue } from 'bull';
import { log } from '#config/log';

export const BATCH_QUEUE = 'batches';

/** Offers a batch to whichever runner is listening. Who owns it is settled in PostgreSQL. */
export interface BatchJob {
  batchId: number;
  /** How often a runner with enough to do has passed it on. */
  passes: number;
}

@Injectable()
export class BatchQueue {
  constructor(@InjectQueue(BATCH_QUEUE) private readonly queue: Queue<BatchJob>) {
    // Each connection reports its own outage.
    queue.on('error', () => {});
  }

  /** Never fails, and need not be waited for: the sweep offers again whatever is lost. */
  offer(batchIds: readonly number[], passes = 0): Promise<void> {
    return this.add(batchIds.map((batchId) => ({ data: { batchId, passes } })));
  }

  /** As `offer`, ahead of every job that is waiting. */
  offerFirst(batchIds: readonly number[]): Promise<void> {
    return this.add(
      batchIds.toReversed().map((batchId) => ({ data: { batchId, passes: 0 }, opts: { lifo: true } })),
    );
  }

  /** This process takes no more jobs. */
  stopListening(): void {
    this.queue.pause(true, true).catch(() => {});
  }

  private async add(jobs: Parameters<Queue<BatchJob>['addBulk']>[0]): Promise<void> {
    if (jobs.length === 0) return;
    await this.queue.addBulk(jobs).catch((err: unknown) => log.warn({ err }, 'Batches could not be queued'));
  }
}
