import { Module } from '@nestjs/common';
import { OverrideRepository } from '#storage/analysis/override.repository';
import { RunRepository } from '#storage/runs/run.repository';
import { ResultReaderModule } from '../results/result-reader.module.ts';
import { ReviewsResolver } from './reviews.resolver.ts';
import { ReviewsService } from './reviews.service.ts';

@Module({
  imports: [ResultReaderModule],
  providers: [ReviewsResolver, ReviewsService, OverrideRepository, RunRepository],
})
export class ReviewsModule {}
