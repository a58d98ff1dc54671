import { Module } from '@nestjs/common';
import { seedFolder } from '#config/seed-settings';
import { AgentRepository } from '#storage/agents/agent.repository';
import { DatasetWriter } from '#storage/datasets/dataset-writer';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import { EntryRepository } from '#storage/datasets/entry.repository';
import { VersionRepository } from '#storage/datasets/version.repository';
import { ContentRepository } from '#storage/documents/content.repository';
import { DocumentStore } from '#storage/documents/document-store';
import { DocumentRepository } from '#storage/documents/document.repository';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import { BenchmarkDataset } from '#storage/seed/benchmark-dataset';
import { readSeed } from '#storage/seed/seed';
import { SeedRepository } from '#storage/seed/seed.repository';
import { Seeder } from '#storage/seed/seeder';

/** Seeds before the gateway listens, so a gateway that is ready has made its attempt. */
@Module({
  providers: [
    Seeder,
    SeedRepository,
    BenchmarkDataset,
    AgentRepository,
    EvaluationRepository,
    DatasetWriter,
    DatasetRepository,
    VersionRepository,
    EntryRepository,
    DocumentStore,
    DocumentRepository,
    ContentRepository,
  ],
})
export class SeedModule {
  constructor(private readonly seeder: Seeder) {}

  async onModuleInit(): Promise<void> {
    await this.seeder.apply(await readSeed(seedFolder()));
  }
}
