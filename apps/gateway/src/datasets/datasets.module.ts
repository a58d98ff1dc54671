import { Module } from '@nestjs/common';
import { DatasetWriter } from '#storage/datasets/dataset-writer';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import { EntryRepository } from '#storage/datasets/entry.repository';
import { VersionRepository } from '#storage/datasets/version.repository';
import { DocumentsModule } from '../documents/documents.module.ts';
import { DatasetsResolver } from './datasets.resolver.ts';
import { DatasetsService } from './datasets.service.ts';
import { EntriesResolver } from './entries.resolver.ts';
import { ImportResolver } from './import.resolver.ts';
import { ImportService } from './import.service.ts';

@Module({
  imports: [DocumentsModule],
  providers: [
    DatasetsResolver,
    EntriesResolver,
    ImportResolver,
    DatasetsService,
    ImportService,
    DatasetWriter,
    DatasetRepository,
    VersionRepository,
    EntryRepository,
  ],
})
export class DatasetsModule {}
