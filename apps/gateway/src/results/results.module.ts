import { Module } from '@nestjs/common';
import { PlanningModule } from '#runs/planning/planning.module';
import { ResultRepository } from '#storage/results/result.repository';
import { ResultReader } from './result-reader.ts';
import { ResultsResolver, RunResultsResolver } from './results.resolver.ts';

@Module({
  imports: [PlanningModule],
  providers: [RunResultsResolver, ResultsResolver, ResultReader, ResultRepository],
  exports: [ResultReader],
})
export class ResultsModule {}
