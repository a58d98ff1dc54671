import { Module } from '@nestjs/common';
import { LifecycleModule } from '#runs/lifecycle/lifecycle.module';
import { ScheduleRepository } from '#storage/schedules/schedule.repository';
import { Scheduler } from './scheduler.ts';

@Module({ imports: [LifecycleModule], providers: [Scheduler, ScheduleRepository] })
export class SchedulesModule {}
