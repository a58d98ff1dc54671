import { Args, Context, ID, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { found } from '#core/errors';
import { hasEnded } from '#core/plans/run-status';
import { summarise, type Summary } from '#core/summaries/summary';
import type { RunRecord } from '#storage/runs/run.entity';
import { TotalsRepository } from '#storage/summaries/totals.repository';
import type { RequestContext } from '../graphql/context.ts';
import { Run } from '../runs/run.types.ts';
import { SummaryType } from './summary.types.ts';

@Resolver(() => Run)
export class SummariesResolver {
  constructor(private readonly totals: TotalsRepository) {}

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
    const stored = hasEnded(run.status) ? await context.load(this.totals.stored, run.id) : null;
    const totals = stored ?? (await this.totals.compute(run));
    if (typeof datasetId !== 'string') return summarise(run, totals);
    const { datasets } = run.plan;
    const dataset = found(
      datasets.find(({ id }) => id === datasetId),
      'dataset in this run with the id',
      datasetId,
    );
    return summarise(run, totals, datasets.indexOf(dataset));
  }
}
