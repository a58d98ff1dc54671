import { BullModule, type BullRootModuleOptions } from '@nestjs/bull';
import { Global, Module } from '@nestjs/common';
import { BATCH_QUEUE, BatchQueue } from './batch-queue.ts';
import { Broadcasts } from './broadcasts.ts';
import { RedisConnections } from './redis.ts';
import { SharedLimits } from './shared-limits.ts';

@Global()
@Module({ providers: [RedisConnections], exports: [RedisConnections] })
class RedisModule {}

@Global()
@Module({
  imports: [
    RedisModule,
    BullModule.forRootAsync({
      inject: [RedisConnections],
      useFactory: (redis: RedisConnections): BullRootModuleOptions => ({
        prefix: redis.prefix,
        createClient: (type) => redis.open(type === 'client' ? { maxRetriesPerRequest: 1 } : {}),
        // A job only points at work in PostgreSQL, and the sweep replaces any that fails or stalls.
        defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
        settings: { retryProcessDelay: 500 },
      }),
    }),
    BullModule.registerQueue({ name: BATCH_QUEUE }),
  ],
  providers: [BatchQueue, Broadcasts, SharedLimits],
  exports: [BullModule, BatchQueue, Broadcasts, SharedLimits],
})
export class QueueModule {}
