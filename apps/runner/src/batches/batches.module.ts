import { Module } from '@nestjs/common';
import { LifecycleModule } from '#runs/lifecycle/lifecycle.module';
import { PlanningModule } from '#runs/planning/planning.module';
import { ResultWriteRepository } from '#storage/results/result-write.repository';
import { ReuseRepository } from '#storage/results/reuse.repository';
import { RunRepository } from '#storage/runs/run.repository';
import { SpendRepository } from '#storage/runs/spend.repository';
import { StopRepository } from '#storage/runs/stop.repository';
import { BatchRepository } from '#storage/work/batch.repository';
import { RunnerRepository } from '#storage/work/runner.repository';
import { AnsweringModule } from '../answering/answering.module.ts';
import { CallsModule } from '../calls/calls.module.ts';
import { PresenceModule } from '../presence/presence.module.ts';
import { ScoringModule } from '../scoring/scoring.module.ts';
import { ActiveRuns } from './active-runs.ts';
import { BatchTasks } from './batch-tasks.ts';
import { BatchWorker } from './batch-worker.ts';
import { BatchProcessor } from './batch.processor.ts';
import { CellWorker } from './cell-worker.ts';
import { HeldBatches } from './held-batches.ts';
import { ResultWriter } from './result-writer.ts';
import { Retention } from './retention.ts';
import { Upkeep } from './upkeep.ts';

@Module({
  imports: [PresenceModule, CallsModule, AnsweringModule, ScoringModule, PlanningModule, LifecycleModule],
  providers: [
    Upkeep,
    Retention,
    BatchTasks,
    BatchProcessor,
    HeldBatches,
    BatchWorker,
    CellWorker,
    ActiveRuns,
    ResultWriter,
    RunRepository,
    RunnerRepository,
    BatchRepository,
    ResultWriteRepository,
    ReuseRepository,
    SpendRepository,
    StopRepository,
  ],
})
export class BatchesModule {}
