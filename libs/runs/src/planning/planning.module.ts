import { Module } from '@nestjs/common';
import { AgentRepository } from '#storage/agents/agent.repository';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import { EntryRepository } from '#storage/datasets/entry.repository';
import { VersionRepository } from '#storage/datasets/version.repository';
import { SeedRepository } from '#storage/seed/seed.repository';
import { CatalogueModule } from './catalogue.module.ts';
import { RunEntries } from './run-entries.ts';
import { RunPlanner } from './run-planner.ts';

@Module({
  imports: [CatalogueModule],
  providers: [
    RunPlanner,
    RunEntries,
    AgentRepository,
    DatasetRepository,
    VersionRepository,
    EntryRepository,
    SeedRepository,
  ],
  exports: [RunPlanner, RunEntries],
})
export class PlanningModule {}
