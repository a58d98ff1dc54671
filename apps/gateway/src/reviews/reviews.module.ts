import { Module } from '@nestjs/common';
import { OutcomesModule } from '#runs/outcomes/outcomes.module';
import { OverrideRepository } from '#storage/analysis/override.repository';
import { RunRepository } from '#storage/runs/run.repository';
import { ResultReaderModule } from '../results/result-reader.module.ts';
import { ReviewsResolver } from './reviews.resolver.ts';
import { ReviewsService } from './reviews.service.ts';

@Module({
  imports: [OutcomesModule, ResultReaderModule],
  providers: [ReviewsResolver, ReviewsService, OverrideRepository, RunRepository],
  exports: [ReviewsService],
})
export class ReviewsModule {}
