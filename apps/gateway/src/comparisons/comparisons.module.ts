import { Module } from '@nestjs/common';
import { OutcomesModule } from '#runs/outcomes/outcomes.module';
import { PlanningModule } from '#runs/planning/planning.module';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import { RunRepository } from '#storage/runs/run.repository';
import { DocumentsModule } from '../documents/documents.module.ts';
import { BaselineController } from './baseline.controller.ts';
import { BaselineResolver } from './baseline.resolver.ts';
import { ComparisonsResolver } from './comparisons.resolver.ts';
import { ComparisonsService } from './comparisons.service.ts';
import { GateResolver, RegressionResolver } from './gate.resolver.ts';
import { GateService } from './gate.service.ts';

@Module({
  imports: [OutcomesModule, PlanningModule, DocumentsModule],
  controllers: [BaselineController],
  providers: [
    ComparisonsResolver,
    GateResolver,
    RegressionResolver,
    BaselineResolver,
    ComparisonsService,
    GateService,
    RunRepository,
    EvaluationRepository,
  ],
})
export class ComparisonsModule {}
