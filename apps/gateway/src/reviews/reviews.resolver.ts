import { Args, Context, Int, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import type { Agreement } from '#core/statistics/agreement';
import { type Override, OverrideRepository } from '#storage/analysis/override.repository';
import { Requires } from '../access/access.ts';
import { IdArg, InputArg } from '../graphql/arguments.ts';
import type { RequestContext } from '../graphql/context.ts';
import type { ResultView } from '../results/result-reader.ts';
import { Result } from '../results/result.types.ts';
import { IncludeSupersededArg } from '../results/superseded.ts';
import { JudgeAgreement, OverrideScoreInput, OverrideType } from './review.types.ts';
import { ReviewsService } from './reviews.service.ts';

@Resolver(() => Result)
export class ReviewsResolver {
  constructor(
    private readonly service: ReviewsService,
    private readonly overrides: OverrideRepository,
  ) {}

  @Requires('OPERATOR')
  @Mutation(() => Result, {
    description:
      "Replaces a result's score. Summaries and comparisons follow, and `scores` keeps the scorer's own.",
  })
  overrideScore(
    @InputArg('The review.') input: OverrideScoreInput,
    @Context() context: RequestContext,
  ): Promise<ResultView> {
    return this.service.override(input, context.caller);
  }

  @Requires('OPERATOR')
  @Mutation(() => Result, { description: "Gives a result the scorer's own score back." })
  removeOverride(@IdArg('The result.', 'resultId') resultId: string): Promise<ResultView> {
    return this.service.remove(resultId);
  }

  @Requires('VIEWER')
  @Query(() => [Result], {
    description:
      'Scored results, drawn at random. An ended run gives the same ones each time, and a larger sample adds to a smaller.',
  })
  reviewSample(
    @IdArg('The run.', 'runId') runId: string,
    @Args('size', { type: () => Int, defaultValue: 50, description: 'How many, up to 500.' }) size: number,
    @IncludeSupersededArg() includeSuperseded: boolean,
  ): Promise<ResultView[]> {
    return this.service.sample(runId, size, includeSuperseded);
  }

  @Requires('VIEWER')
  @Query(() => JudgeAgreement, {
    description: "How the run's first scorer agrees with the overrides of its scores.",
  })
  judgeAgreement(
    @IdArg('The run.', 'runId') runId: string,
    @Args('sampleSize', {
      type: () => Int,
      nullable: true,
      description:
        'Only reviews within the `reviewSample` of this size, so that picked-out mistakes do not skew it. Default: all.',
    })
    sampleSize?: number | null,
  ): Promise<Agreement> {
    return this.service.agreement(runId, sampleSize);
  }

  @ResolveField(() => OverrideType, { nullable: true, description: 'Who changed its score, when and why.' })
  override(
    @Parent() { run, cell }: ResultView,
    @Context() context: RequestContext,
  ): Promise<Override | null> {
    return context.load(this.overrides.findMany, { runId: run.id, cell });
  }
}
