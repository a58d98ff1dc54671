import { Module } from '@nestjs/common';
import { ConfigModule } from '#config/config.module';
import { QueueModule } from '#queue/queue.module';
import { StorageModule } from '#storage/storage.module';
import { BatchesModule } from './batches/batches.module.ts';
import { Readiness } from './operations/readiness.ts';
import { SchedulesModule } from './schedules/schedules.module.ts';
import { WebhooksModule } from './webhooks/webhooks.module.ts';

@Module({
  imports: [ConfigModule, StorageModule, QueueModule, BatchesModule, SchedulesModule, WebhooksModule],
  providers: [Readiness],
})
export class RunnerModule {}
