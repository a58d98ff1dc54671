import {
  Args,
  Context,
  Float,
  ID,
  Int,
  Parent,
  Query,
  ResolveField,
  Resolver,
  Subscription,
} from '@nestjs/graphql';
import { type CandidateRef, candidateRefs } from '#core/plans/candidates';
import { isPartial } from '#core/plans/cells';
import { isActive } from '#core/plans/run-status';
import type { EvaluationRecord } from '#storage/evaluations/evaluation.entity';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import { ProgressRepository, type RunProgress } from '#storage/runs/progress.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import { Requires } from '../access/access.ts';
import { Evaluation } from '../evaluations/evaluation.types.ts';
import { IdArg } from '../graphql/arguments.ts';
import { bySeq, connect, type Connection, PageArgs } from '../graphql/connection.ts';
import type { RequestContext } from '../graphql/context.ts';
import { ProgressFeed } from './progress-feed.ts';
import { Candidate, PROGRESS_FIELDS, Run, RunConnection, RunDataset, RunProgressType } from './run.types.ts';

@Resolver(() => Run)
export class RunsResolver {
  constructor(
    private readonly repository: RunRepository,
    private readonly evaluations: EvaluationRepository,
    private readonly progress: ProgressRepository,
    private readonly feed: ProgressFeed,
  ) {}

  @Requires('VIEWER')
  @Query(() => Run, { nullable: true, description: 'One run.' })
  run(@IdArg('The run.') id: string): Promise<RunRecord | null> {
    return this.repository.find(id);
  }

  @Requires('VIEWER')
  @Query(() => RunConnection, { description: 'Runs, newest first.' })
  runs(
    @Args() page: PageArgs,
    @Args('evaluationId', { type: () => ID, nullable: true, description: "Only this evaluation's." })
    evaluationId?: string | null,
  ): Promise<Connection<RunRecord>> {
    return connect(page, (request) => this.repository.page(request, evaluationId), bySeq);
  }

  @Requires('VIEWER')
  @Subscription(() => RunProgressType, {
    description: 'The present state at once, then a few times a second at most; ends when the run ends.',
    resolve: (progress: RunProgress) => progress,
  })
  runProgress(@IdArg('The run.', 'runId') runId: string): Promise<AsyncIterable<RunProgress>> {
    return this.feed.follow(runId);
  }

  @ResolveField(() => Evaluation, { nullable: true, description: 'Null once it is deleted.' })
  evaluation(@Parent() run: RunRecord, @Context() context: RequestContext): Promise<EvaluationRecord | null> {
    return context.load(this.evaluations.findMany, run.evaluationId);
  }

  @ResolveField(() => Boolean, { description: 'True for a range or a sample. Trends leave it out.' })
  partial(@Parent() run: RunRecord): boolean {
    return isPartial(run.plan);
  }

  @ResolveField(() => Int, PROGRESS_FIELDS.done)
  async done(@Parent() run: RunRecord, @Context() context: RequestContext): Promise<number> {
    return (await context.load(this.progress.findMany, run.id))?.done ?? 0;
  }

  @ResolveField(() => String, PROGRESS_FIELDS.statusReason)
  async statusReason(@Parent() run: RunRecord, @Context() context: RequestContext): Promise<string | null> {
    if (!isActive(run.status)) return run.statusReason;
    return (await context.load(this.progress.findMany, run.id))?.statusReason ?? null;
  }

  @ResolveField(() => Float, PROGRESS_FIELDS.costUsd)
  async costUsd(@Parent() run: RunRecord, @Context() context: RequestContext): Promise<number | null> {
    return (await context.load(this.progress.findMany, run.id))?.costUsd ?? null;
  }

  @ResolveField(() => [String], {
    description: 'How this run differs from its evaluation, for whoever reads its results.',
  })
  notes(@Parent() run: RunRecord): string[] {
    return run.plan.notes;
  }

  @ResolveField(() => [RunDataset], { description: 'What it ran on, in the order of its results.' })
  datasets(@Parent() run: RunRecord): RunDataset[] {
    return run.plan.datasets;
  }

  @ResolveField(() => [Candidate], { description: 'What it compares, in the order of its results.' })
  candidates(@Parent() run: RunRecord): CandidateRef[] {
    return candidateRefs(run);
  }
}
