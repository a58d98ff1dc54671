import { Module } from '@nestjs/common';
import { AnswerCopier } from '#storage/analysis/answer-copier';
import { RunRepository } from '#storage/runs/run.repository';
import { LifecycleModule } from '../lifecycle/lifecycle.module.ts';
import { CatalogueModule } from '../planning/catalogue.module.ts';
import { RunRescorer } from './run-rescorer.ts';

@Module({
  imports: [LifecycleModule, CatalogueModule],
  providers: [RunRescorer, AnswerCopier, RunRepository],
  exports: [RunRescorer],
})
export class RescoringModule {}
