import { Process, Processor } from '@nestjs/bull';
import type { Job } from 'bull';
import { BATCH_QUEUE, type BatchJob } from '#queue/batch-queue';
import { HeldBatches } from './held-batches.ts';

/**
 * A job ends as soon as its batch is claimed. From there PostgreSQL tracks the work, so a throttled provider's
 * batches cannot fill Bull's slots, and recovery does not depend on Redis.
 */
@Processor(BATCH_QUEUE)
export class BatchProcessor {
  constructor(private readonly held: HeldBatches) {}

  @Process({ concurrency: 4 })
  process({ data }: Job<BatchJob>): Promise<void> {
    return this.held.take(data);
  }
}
