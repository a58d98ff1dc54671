import { Module } from '@nestjs/common';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import { RunEventRepository } from '#storage/events/run-event.repository';
import { ResultWriteRepository } from '#storage/results/result-write.repository';
import { ReuseRepository } from '#storage/results/reuse.repository';
import { ProgressRepository } from '#storage/runs/progress.repository';
import { RunRepository } from '#storage/runs/run.repository';
import { SpendRepository } from '#storage/runs/spend.repository';
import { StopRepository } from '#storage/runs/stop.repository';
import { UsageRepository } from '#storage/runs/usage.repository';
import { BatchRepository } from '#storage/work/batch.repository';
import { LaneRepository } from '#storage/work/lane.repository';
import { OutcomesModule } from '../outcomes/outcomes.module.ts';
import { PlanningModule } from '../planning/planning.module.ts';
import { ModelStopper } from './model-stopper.ts';
import { RunEstimator } from './run-estimator.ts';
import { RunFeeder } from './run-feeder.ts';
import { RunFinisher } from './run-finisher.ts';
import { RunRemover } from './run-remover.ts';
import { RunResumer } from './run-resumer.ts';
import { RunStarter } from './run-starter.ts';
import { RunSweeper } from './run-sweeper.ts';

const services = [
  RunStarter,
  RunEstimator,
  RunFeeder,
  RunFinisher,
  RunResumer,
  RunRemover,
  RunSweeper,
  ModelStopper,
];

@Module({
  imports: [PlanningModule, OutcomesModule],
  providers: [
    ...services,
    EvaluationRepository,
    DatasetRepository,
    RunRepository,
    ProgressRepository,
    SpendRepository,
    StopRepository,
    UsageRepository,
    ResultWriteRepository,
    ReuseRepository,
    LaneRepository,
    BatchRepository,
    RunEventRepository,
  ],
  exports: services,
})
export class LifecycleModule {}
