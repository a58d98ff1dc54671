import { Module } from '@nestjs/common';
import { LifecycleModule } from '#runs/lifecycle/lifecycle.module';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import { ProgressRepository } from '#storage/runs/progress.repository';
import { RunRepository } from '#storage/runs/run.repository';
import { ProgressFeed } from './progress-feed.ts';
import { RunControlResolver } from './run-control.resolver.ts';
import { RunsResolver } from './runs.resolver.ts';

@Module({
  imports: [LifecycleModule],
  providers: [
    RunsResolver,
    RunControlResolver,
    ProgressFeed,
    RunRepository,
    ProgressRepository,
    EvaluationRepository,
  ],
})
export class RunsModule {}
