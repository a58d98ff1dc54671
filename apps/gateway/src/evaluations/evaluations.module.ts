import { Module } from '@nestjs/common';
import { PlanningModule } from '#runs/planning/planning.module';
import { AgentRepository } from '#storage/agents/agent.repository';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import { EvaluationsResolver } from './evaluations.resolver.ts';
import { EvaluationsService } from './evaluations.service.ts';
import { PromptPreviewResolver } from './prompt-preview.resolver.ts';

@Module({
  imports: [PlanningModule],
  providers: [
    EvaluationsResolver,
    PromptPreviewResolver,
    EvaluationsService,
    EvaluationRepository,
    AgentRepository,
    DatasetRepository,
  ],
})
export class EvaluationsModule {}
