import { Args, Context, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import type { Regression } from '#core/comparisons/gate';
import type { RunPlan } from '#core/plans/run-plan';
import { RunEntries, type RunEntry } from '#runs/planning/run-entries';
import { pageOf } from '#storage/database/pages';
import { Requires } from '../access/access.ts';
import { Entry } from '../datasets/entry.types.ts';
import { IdArg } from '../graphql/arguments.ts';
import { connect, type Connection, PageArgs } from '../graphql/connection.ts';
import type { RequestContext } from '../graphql/context.ts';
import { IncludeSupersededArg, isWithdrawn } from '../results/superseded.ts';
import { GateArgs, RegressionConnection, RegressionType, RunComparisonType } from './comparison.types.ts';
import { type ComparedRuns, GateService } from './gate.service.ts';

interface PlacedRegression extends Regression {
  plan: RunPlan;
  place: number;
}

@Resolver(() => RunComparisonType)
export class GateResolver {
  constructor(private readonly service: GateService) {}

  @Requires('VIEWER')
  @Query(() => RunComparisonType, {
    description:
      "Pairs the two runs' results on entries with the same content. `margin` is the tolerated drop in score.",
  })
  compareRuns(
    @IdArg('The run to hold it against.', 'baselineId') baselineId: string,
    @Args() args: GateArgs,
  ): Promise<ComparedRuns> {
    return this.service.againstRun(baselineId, args.runId, args);
  }

  @Requires('VIEWER')
  @Query(() => RunComparisonType, {
    description: '`compareRuns` with a baseline that may come from another server.',
  })
  compareRunToFile(
    @IdArg("An upload of the file that a run's `baselineUrl` gave.", 'documentId') documentId: string,
    @Args() args: GateArgs,
  ): Promise<ComparedRuns> {
    return this.service.againstFile(documentId, args.runId, args);
  }

  @ResolveField(() => RegressionConnection, { description: 'The entries that got worse, worst first.' })
  regressions(
    @Parent() compared: ComparedRuns,
    @Args() page: PageArgs,
    @IncludeSupersededArg() includeSuperseded: boolean,
  ): Promise<Connection<PlacedRegression>> {
    return connect(
      page,
      ({ first, after }) => {
        const all = isWithdrawn(compared, includeSuperseded) ? [] : compared.regressions();
        const from = (after ?? -1) + 1;
        const items = all
          .slice(from, from + first + 1)
          .map((item, at) => ({ ...item, plan: compared.run.plan, place: from + at }));
        return Promise.resolve(pageOf(items, first, () => Promise.resolve(all.length)));
      },
      ({ place }) => place,
    );
  }
}

@Resolver(() => RegressionType)
export class RegressionResolver {
  constructor(private readonly entries: RunEntries) {}

  @ResolveField(() => Entry, { description: 'As it was when the run started.' })
  entry(@Parent() regression: PlacedRegression, @Context() context: RequestContext): Promise<RunEntry> {
    return context.load(this.entries.at, regression);
  }
}
