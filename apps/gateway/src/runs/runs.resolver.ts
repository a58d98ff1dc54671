import {
  Args,
  Context,
  ID,
  Int,
  Mutation,
  Parent,
  Query,
  ResolveField,
  Resolver,
  Subscription,
} from '@nestjs/graphql';
import { z } from 'zod';
import { type CandidateRef, candidateRefs } from '#core/plans/candidates';
import { isPartial } from '#core/plans/cells';
import { validate } from '#core/validation';
import { RunFinisher } from '#runs/lifecycle/run-finisher';
import { RunStarter } from '#runs/lifecycle/run-starter';
import type { EvaluationRecord } from '#storage/evaluations/evaluation.entity';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import { ProgressRepository, type RunProgress } from '#storage/runs/progress.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import { Requires } from '../access/access.ts';
import { Evaluation } from '../evaluations/evaluation.types.ts';
import { IdArg, InputArg } from '../graphql/arguments.ts';
import { bySeq, connect, type Connection, PageArgs } from '../graphql/connection.ts';
import type { RequestContext } from '../graphql/context.ts';
import { ProgressFeed } from './progress-feed.ts';
import { Candidate, Run, RunConnection, RunProgressType, StartRunInput } from './run.types.ts';

const startInput = z.object({
  idempotencyKey: z.string().min(1, 'cannot be empty').max(255, 'can have at most 255 characters').nullish(),
});

@Resolver(() => Run)
export class RunsResolver {
  constructor(
    private readonly repository: RunRepository,
    private readonly evaluations: EvaluationRepository,
    private readonly progress: ProgressRepository,
    private readonly starter: RunStarter,
    private readonly finisher: RunFinisher,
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

  @Requires('OPERATOR')
  @Mutation(() => Run, {
    description: 'Freezes a plan and returns at once. Follow the run with `runProgress`.',
  })
  startRun(@InputArg('What to run.') input: StartRunInput): Promise<RunRecord> {
    validate(startInput, input);
    return this.starter.start(input);
  }

  @Requires('OPERATOR')
  @Mutation(() => Run, {
    description: 'Ends a run and aborts its calls in flight. The results so far are kept.',
  })
  cancelRun(@IdArg('The run.') id: string): Promise<RunRecord> {
    return this.finisher.cancel(id);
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

  @ResolveField(() => Int, { description: 'Results past ANSWERED.' })
  async done(@Parent() run: RunRecord, @Context() context: RequestContext): Promise<number> {
    return (await context.load(this.progress.findMany, run.id))?.done ?? 0;
  }

  @ResolveField(() => [Candidate], { description: 'What it compares, in the order of its results.' })
  candidates(@Parent() run: RunRecord): CandidateRef[] {
    return candidateRefs(run);
  }
}
