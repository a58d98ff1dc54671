import { Args, Context, ID, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { planned } from '#core/plans/run-plan';
import type { Segment, Summary } from '#core/summaries/summary';
import type { RunRecord } from '#storage/runs/run.entity';
import type { RequestContext } from '../graphql/context.ts';
import { IncludeSupersededArg, isWithdrawn } from '../results/superseded.ts';
import { Run } from '../runs/run.types.ts';
import { datasetIndex } from './dataset-index.ts';
import { SummariesService } from './summaries.service.ts';
import { SegmentType, SummaryType } from './summary.types.ts';

@Resolver(() => Run)
export class SummariesResolver {
  constructor(private readonly service: SummariesService) {}

  @ResolveField(() => [SummaryType], {
    description:
      'One for each candidate, best first; provisional while it runs. ' +
      'One with under 95% of its results counted ranks last.',
  })
  async summaries(
    @Parent() run: RunRecord,
    @Context() context: RequestContext,
    @Args('datasetId', { type: () => ID, nullable: true, description: 'Default: all its datasets together.' })
    datasetId?: string | null,
  ): Promise<Summary[]> {
    const { overall, byDataset } = await context.load(this.service.ofMany, run);
    return typeof datasetId === 'string' ? planned(byDataset[datasetIndex(run.plan, datasetId)]) : overall;
  }

  @ResolveField(() => [SegmentType], {
    description: 'The summaries again for each value of a column: the 100 commonest.',
  })
  async segments(
    @Parent() run: RunRecord,
    @Args('column', { description: "The column's name. Datasets that lack it are left out." }) column: string,
    @IncludeSupersededArg() includeSuperseded: boolean,
  ): Promise<Segment[]> {
    return isWithdrawn(run, includeSuperseded) ? [] : this.service.segments(run, column);
  }
}
