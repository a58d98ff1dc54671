import { Module } from '@nestjs/common';
import { WorkloadRepository } from '#storage/operations/workload.repository';
import { HealthController } from './health.controller.ts';
import { WorkloadGauges } from './workload-gauges.ts';

@Module({ controllers: [HealthController], providers: [WorkloadGauges, WorkloadRepository] })
export class HealthModule {}
