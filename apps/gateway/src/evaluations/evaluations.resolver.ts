import { Args, Context, ID, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import type { AgentRecord } from '#storage/agents/agent.entity';
import { AgentRepository } from '#storage/agents/agent.repository';
import type { DatasetRecord } from '#storage/datasets/dataset.entity';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import { type EvaluationRecord, runsDefaultModels } from '#storage/evaluations/evaluation.entity';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import { Requires } from '../access/access.ts';
import { Agent } from '../agents/agent.types.ts';
import { Dataset } from '../datasets/dataset.types.ts';
import { IdArg, InputArg } from '../graphql/arguments.ts';
import { bySeq, connect, type Connection, PageArgs } from '../graphql/connection.ts';
import type { RequestContext } from '../graphql/context.ts';
import {
  CreateEvaluationInput,
  Evaluation,
  EvaluationConnection,
  UpdateEvaluationInput,
} from './evaluation.types.ts';
import { EvaluationsService } from './evaluations.service.ts';

@Resolver(() => Evaluation)
export class EvaluationsResolver {
  constructor(
    private readonly repository: EvaluationRepository,
    private readonly agentRepository: AgentRepository,
    private readonly datasetRepository: DatasetRepository,
    private readonly service: EvaluationsService,
  ) {}

  @Requires('VIEWER')
  @Query(() => Evaluation, { nullable: true, description: 'One evaluation.' })
  evaluation(@IdArg('The evaluation.') id: string): Promise<EvaluationRecord | null> {
    return this.repository.find(id);
  }

  @Requires('VIEWER')
  @Query(() => EvaluationConnection, { description: 'Evaluations, newest first.' })
  evaluations(@Args() page: PageArgs): Promise<Connection<EvaluationRecord>> {
    return connect(page, (request) => this.repository.page(request), bySeq);
  }

  @Requires('OPERATOR')
  @Mutation(() => Evaluation, {
    description: 'Adds an evaluation. One that could not run as written is refused.',
  })
  createEvaluation(@InputArg('The evaluation.') input: CreateEvaluationInput): Promise<EvaluationRecord> {
    return this.service.create(input);
  }

  @Requires('OPERATOR')
  @Mutation(() => Evaluation, { description: 'Changes an evaluation, for later runs.' })
  updateEvaluation(
    @IdArg('The evaluation.') id: string,
    @InputArg('The changes.') input: UpdateEvaluationInput,
  ): Promise<EvaluationRecord> {
    return this.service.update(id, input);
  }

  @Requires('OPERATOR')
  @Mutation(() => ID, { description: 'Deletes an evaluation. Its runs stay.' })
  async deleteEvaluation(@IdArg('The evaluation.') id: string): Promise<string> {
    await this.repository.delete(id);
    return id;
  }

  @ResolveField(() => [Agent], { description: 'None: the bare models are compared.' })
  agents(@Parent() evaluation: EvaluationRecord, @Context() context: RequestContext): Promise<AgentRecord[]> {
    return context.loadAll(this.agentRepository.findMany, evaluation.agentIds);
  }

  @ResolveField(() => [Dataset], { description: 'The datasets that it runs, in order.' })
  datasets(
    @Parent() evaluation: EvaluationRecord,
    @Context() context: RequestContext,
  ): Promise<DatasetRecord[]> {
    return context.loadAll(this.datasetRepository.findMany, evaluation.datasetIds);
  }

  @ResolveField(() => Boolean, { description: 'Whether each agent also runs on its default model.' })
  includeDefaultModel(@Parent() evaluation: EvaluationRecord): boolean {
    return runsDefaultModels(evaluation);
  }
}
