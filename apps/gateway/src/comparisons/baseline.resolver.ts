import {
  Args,
  Context,
  Field,
  Float,
  ID,
  Mutation,
  ObjectType,
  Parent,
  ResolveField,
  Resolver,
} from '@nestjs/graphql';
import { checkMargin } from '#core/comparisons/margin';
import { conflict } from '#core/errors';
import { type Baseline, BaselineRepository } from '#storage/analysis/baseline.repository';
import type { EvaluationRecord } from '#storage/evaluations/evaluation.entity';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import { Requires } from '../access/access.ts';
import { Evaluation } from '../evaluations/evaluation.types.ts';
import { IdArg } from '../graphql/arguments.ts';
import type { RequestContext } from '../graphql/context.ts';
import { Run } from '../runs/run.types.ts';
import { MarginArgs } from './comparison.types.ts';

@ObjectType('Baseline', { description: "The run that an evaluation's later runs are held against." })
class BaselineType {
  @Field(() => ID, { description: "The run's id." })
  runId!: string;

  @Field(() => Run, {
    nullable: true,
    description: 'Null once it is deleted, when every verdict is INCONCLUSIVE.',
  })
  run!: Run | null;

  @Field(() => Float, { description: 'The tolerated drop in score.' })
  margin!: number;
}

@Resolver(() => Evaluation)
export class BaselineResolver {
  constructor(
    private readonly baselines: BaselineRepository,
    private readonly evaluations: EvaluationRepository,
    private readonly runs: RunRepository,
  ) {}

  @Requires('OPERATOR')
  @Mutation(() => Evaluation, {
    description: 'From now on, each later run and its event carry a verdict against this run.',
  })
  async setBaseline(
    @IdArg('The evaluation.', 'evaluationId') evaluationId: string,
    @IdArg('A completed run, of this evaluation or another.', 'runId') runId: string,
    @Args() { margin }: MarginArgs,
  ): Promise<EvaluationRecord> {
    checkMargin(margin);
    const evaluation = await this.evaluations.get(evaluationId);
    const { status } = await this.runs.get(runId);
    if (status !== 'COMPLETED')
      throw conflict(`The run is ${status}. Only a completed run can be a baseline.`);
    await this.baselines.set(evaluationId, { runId, margin });
    return evaluation;
  }

  @Requires('OPERATOR')
  @Mutation(() => Evaluation, { description: 'Later runs carry no verdict. Earlier ones keep theirs.' })
  async clearBaseline(
    @IdArg('The evaluation.', 'evaluationId') evaluationId: string,
  ): Promise<EvaluationRecord> {
    const evaluation = await this.evaluations.get(evaluationId);
    await this.baselines.clear(evaluationId);
    return evaluation;
  }

  @ResolveField(() => BaselineType, { nullable: true, description: 'What its later runs are held against.' })
  async baseline(
    @Parent() { id }: Evaluation,
    @Context() context: RequestContext,
  ): Promise<(Baseline & { run: RunRecord | null }) | null> {
    const baseline = await context.load(this.baselines.findMany, id);
    return baseline && { ...baseline, run: await context.load(this.runs.findMany, baseline.runId) };
  }
}
