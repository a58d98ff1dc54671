import { Module } from '@nestjs/common';
import { PlanningModule } from '#runs/planning/planning.module';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import { EntryRepository } from '#storage/datasets/entry.repository';
import { VersionRepository } from '#storage/datasets/version.repository';
import { ResultExportRepository } from '#storage/exports/result-export.repository';
import { RunRepository } from '#storage/runs/run.repository';
import { DocumentsModule } from '../documents/documents.module.ts';
import { Exporter } from './exporter.ts';
import { ExportsController } from './exports.controller.ts';
import { DatasetExportResolver, RunExportResolver } from './exports.resolver.ts';

@Module({
  imports: [DocumentsModule, PlanningModule],
  controllers: [ExportsController],
  providers: [
    DatasetExportResolver,
    RunExportResolver,
    Exporter,
    DatasetRepository,
    VersionRepository,
    EntryRepository,
    RunRepository,
    ResultExportRepository,
  ],
})
export class ExportsModule {}
