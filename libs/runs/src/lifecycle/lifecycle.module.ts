import { Module } from '@nestjs/common';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import { RunEventRepository } from '#storage/events/run-event.repository';
import { ProgressRepository } from '#storage/runs/progress.repository';
import { RunRepository } from '#storage/runs/run.repository';
import { BatchRepository } from '#storage/work/batch.repository';
import { LaneRepository } from '#storage/work/lane.repository';
import { OutcomesModule } from '../outcomes/outcomes.module.ts';
import { PlanningModule } from '../planning/planning.module.ts';
import { RunFeeder } from './run-feeder.ts';
import { RunFinisher } from './run-finisher.ts';
import { RunStarter } from './run-starter.ts';
import { RunSweeper } from './run-sweeper.ts';

@Module({
  imports: [PlanningModule, OutcomesModule],
  providers: [
    RunStarter,
    RunFeeder,
    RunFinisher,
    RunSweeper,
    EvaluationRepository,
    RunRepository,
    ProgressRepository,
    LaneRepository,
    BatchRepository,
    RunEventRepository,
  ],
  exports: [RunStarter, RunFeeder, RunFinisher, RunSweeper],
})
export class LifecycleModule {}
