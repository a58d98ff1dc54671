import { Module } from '@nestjs/common';
import { CatalogueModule } from '#runs/planning/catalogue.module';
import { PlanningModule } from '#runs/planning/planning.module';
import { AgentRepository } from '#storage/agents/agent.repository';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import { AgentsResolver } from './agents.resolver.ts';
import { AgentsService } from './agents.service.ts';

@Module({
  imports: [CatalogueModule, PlanningModule],
  providers: [AgentsResolver, AgentsService, AgentRepository, EvaluationRepository],
})
export class AgentsModule {}
