import { Module } from '@nestjs/common';
import { OutcomesModule } from '#runs/outcomes/outcomes.module';
import { EntryRepository } from '#storage/datasets/entry.repository';
import { VersionRepository } from '#storage/datasets/version.repository';
import { ResultRepository } from '#storage/results/result.repository';
import { MatrixReader } from './matrix-reader.ts';
import { ResultFilters } from './result-filters.ts';
import { ResultReader } from './result-reader.ts';
import { RowEntries } from './row-entries.ts';

const READERS = [ResultReader, MatrixReader, ResultFilters, RowEntries];

@Module({
  imports: [OutcomesModule],
  providers: [...READERS, ResultRepository, VersionRepository, EntryRepository],
  exports: READERS,
})
export class ResultReaderModule {}
