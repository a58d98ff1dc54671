import { Module } from '@nestjs/common';
import { OutcomesModule } from '#runs/outcomes/outcomes.module';
import { PlanningModule } from '#runs/planning/planning.module';
import { RunRepository } from '#storage/runs/run.repository';
import { HistoryResolver } from './history.resolver.ts';
import { HistoryService } from './history.service.ts';
import { SegmentsService } from './segments.service.ts';
import { SummariesResolver } from './summaries.resolver.ts';

@Module({
  imports: [OutcomesModule, PlanningModule],
  providers: [SummariesResolver, SegmentsService, HistoryResolver, HistoryService, RunRepository],
  exports: [SegmentsService, HistoryService],
})
export class SummariesModule {}
