import { Module } from '@nestjs/common';
import { CatalogueModule } from '#runs/planning/catalogue.module';
import { PlanningModule } from '#runs/planning/planning.module';
import { AgentRepository } from '#storage/agents/agent.repository';
import { ConnectionVault } from '#storage/agents/connection-vault';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import { AgentsResolver } from './agents.resolver.ts';
import { AgentsService } from './agents.service.ts';
import { RunAgentsResolver } from './run-agents.resolver.ts';
import { TranscriptResolver } from './transcript.resolver.ts';

@Module({
  imports: [CatalogueModule, PlanningModule],
  providers: [
    AgentsResolver,
    RunAgentsResolver,
    TranscriptResolver,
    AgentsService,
    AgentRepository,
    ConnectionVault,
    EvaluationRepository,
  ],
})
export class AgentsModule {}
