import { Module } from '@nestjs/common';
import { OutcomesModule } from '#runs/outcomes/outcomes.module';
import { PlanningModule } from '#runs/planning/planning.module';
import { ResultRepository } from '#storage/results/result.repository';
import { MatrixReader } from './matrix-reader.ts';
import { ResultFilters } from './result-filters.ts';
import { ResultReader } from './result-reader.ts';

const READERS = [ResultReader, MatrixReader, ResultFilters];

@Module({
  imports: [OutcomesModule, PlanningModule],
  providers: [...READERS, ResultRepository],
  exports: READERS,
})
export class ResultReaderModule {}
