import { Module } from '@nestjs/common';
import { DatasetWriter } from '#storage/datasets/dataset-writer';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import { EntrySearchRepository } from '#storage/datasets/entry-search.repository';
import { EntryRepository } from '#storage/datasets/entry.repository';
import { VersionDiffRepository } from '#storage/datasets/version-diff.repository';
import { VersionRepository } from '#storage/datasets/version.repository';
import { DocumentsModule } from '../documents/documents.module.ts';
import { DatasetEditor } from './dataset-editor.ts';
import { DatasetsResolver } from './datasets.resolver.ts';
import { DatasetsService } from './datasets.service.ts';
import { EntriesResolver } from './entries.resolver.ts';
import { EntriesService } from './entries.service.ts';
import { EntryListResolver } from './entry-list.resolver.ts';
import { ImportResolver } from './import.resolver.ts';
import { ImportService } from './import.service.ts';
import { VersionComparisonResolver } from './version-comparison.resolver.ts';
import { VersionsResolver } from './versions.resolver.ts';

@Module({
  imports: [DocumentsModule],
  providers: [
    DatasetsResolver,
    EntriesResolver,
    EntryListResolver,
    VersionsResolver,
    VersionComparisonResolver,
    ImportResolver,
    DatasetEditor,
    EntriesService,
    DatasetsService,
    ImportService,
    DatasetWriter,
    DatasetRepository,
    VersionRepository,
    EntryRepository,
    EntrySearchRepository,
    VersionDiffRepository,
  ],
})
export class DatasetsModule {}
