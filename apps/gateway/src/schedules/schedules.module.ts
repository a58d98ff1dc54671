import { Module } from '@nestjs/common';
import { PlanningModule } from '#runs/planning/planning.module';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import { ScheduleRepository } from '#storage/schedules/schedule.repository';
import { SchedulesResolver } from './schedules.resolver.ts';

@Module({
  imports: [PlanningModule],
  providers: [SchedulesResolver, ScheduleRepository, EvaluationRepository],
})
export class SchedulesModule {}
