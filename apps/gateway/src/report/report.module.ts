import { Module } from '@nestjs/common';
import { OutcomesModule } from '#runs/outcomes/outcomes.module';
import { PlanningModule } from '#runs/planning/planning.module';
import { OverrideRepository } from '#storage/analysis/override.repository';
import { ProgressRepository } from '#storage/runs/progress.repository';
import { RunRepository } from '#storage/runs/run.repository';
import { DocumentsModule } from '../documents/documents.module.ts';
import { ResultReaderModule } from '../results/result-reader.module.ts';
import { SummariesModule } from '../summaries/summaries.module.ts';
import { ReportEntries } from './report-entries.ts';
import { ReportController } from './report.controller.ts';
import { ReportResolver } from './report.resolver.ts';
import { ReportService } from './report.service.ts';

@Module({
  imports: [OutcomesModule, PlanningModule, SummariesModule, ResultReaderModule, DocumentsModule],
  controllers: [ReportController],
  providers: [
    ReportResolver,
    ReportService,
    ReportEntries,
    RunRepository,
    ProgressRepository,
    OverrideRepository,
  ],
})
export class ReportModule {}
