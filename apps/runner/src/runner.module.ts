import { Module } from '@nestjs/common';
import { ConfigModule } from '#config/config.module';
import { QueueModule } from '#queue/queue.module';
import { StorageModule } from '#storage/storage.module';
import { BatchesModule } from './batches/batches.module.ts';
import { OperationsModule } from './operations/operations.module.ts';

@Module({ imports: [ConfigModule, StorageModule, QueueModule, BatchesModule, OperationsModule] })
export class RunnerModule {}
