import { InjectQueue } from '@nestjs/bull';
import { Injectable } from '@nestjs/common';
import type { Queue } from 'bull';
import { log } from '#config/log';

export const BATCH_QUEUE = 'batches';

/** Offers a batch to whichever runner is listening. Who owns it is settled in PostgreSQL. */
export interface BatchJob {
  batchId: number;
}

@Injectable()
export class BatchQueue {
  constructor(@InjectQueue(BATCH_QUEUE) private readonly queue: Queue<BatchJob>) {
    // Each connection reports its own outage.
    queue.on('error', () => {});
  }

  /** Does not wait for Redis: the sweep offers again whatever is lost. */
  offer(batchIds: readonly number[]): void {
    if (batchIds.length === 0) return;
    this.queue
      .addBulk(batchIds.map((batchId) => ({ data: { batchId } })))
      .catch((err: unknown) => log.warn({ err }, 'Batches could not be queued'));
  }
}
