import { Args, Context, ID, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { badInput, quoted, quotedList } from '#core/errors';
import { planned } from '#core/plans/run-plan';
import type { Segment, Summary } from '#core/summaries/summary';
import { StoredSummaries } from '#runs/outcomes/stored-summaries';
import type { RunRecord } from '#storage/runs/run.entity';
import type { RequestContext } from '../graphql/context.ts';
import { IncludeSupersededArg, isWithdrawn } from '../results/superseded.ts';
import { Run } from '../runs/run.types.ts';
import { datasetIndex } from './dataset-index.ts';
import { SegmentsService } from './segments.service.ts';
import { SegmentType, SummaryType } from './summary.types.ts';

@Resolver(() => Run)
export class SummariesResolver {
  constructor(
    private readonly stored: StoredSummaries,
    private readonly segmentation: SegmentsService,
  ) {}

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
    const { overall, byDataset } = await context.load(this.stored.ofMany, run);
    return typeof datasetId === 'string' ? planned(byDataset[datasetIndex(run.plan, datasetId)]) : overall;
  }

  @ResolveField(() => [SegmentType], {
    description: 'The summaries again for each value of a column: the 100 commonest.',
  })
  async segments(
    @Parent() run: RunRecord,
    @Args('column', { description: "The column's name. Datasets that lack it are left out." }) column: string,
    @IncludeSupersededArg() includeSuperseded: boolean,
    @Context() context: RequestContext,
  ): Promise<Segment[]> {
    if (isWithdrawn(run, includeSuperseded)) return [];
    const columns = [...new Set(run.plan.datasets.flatMap((dataset) => dataset.columns))];
    if (!columns.includes(column))
      throw badInput(`The run has no column ${quoted(column)}. Its columns are ${quotedList(columns)}.`);
    return context.load(this.segmentation.ofMany, { run, column });
  }
}
