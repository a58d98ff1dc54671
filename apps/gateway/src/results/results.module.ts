import { Module } from '@nestjs/common';
import { RescoringModule } from '#runs/rescoring/rescoring.module';
import { RunRepository } from '#storage/runs/run.repository';
import { MatrixResolver } from './matrix.resolver.ts';
import { RescoringResolver } from './rescoring.resolver.ts';
import { ResultReaderModule } from './result-reader.module.ts';
import { ResultsResolver, RunResultsResolver } from './results.resolver.ts';

/** A run's results, and what can be done with them. */
@Module({
  imports: [ResultReaderModule, RescoringModule],
  providers: [RunResultsResolver, ResultsResolver, MatrixResolver, RescoringResolver, RunRepository],
})
export class ResultsModule {}
