import { Module } from '@nestjs/common';
import { OutcomesModule } from '#runs/outcomes/outcomes.module';
import { PlanningModule } from '#runs/planning/planning.module';
import { RunRepository } from '#storage/runs/run.repository';
import { HistoryResolver } from './history.resolver.ts';
import { HistoryService } from './history.service.ts';
import { SummariesResolver } from './summaries.resolver.ts';
import { SummariesService } from './summaries.service.ts';

@Module({
  imports: [OutcomesModule, PlanningModule],
  providers: [SummariesResolver, SummariesService, HistoryResolver, HistoryService, RunRepository],
  exports: [SummariesService, HistoryService],
})
export class SummariesModule {}
