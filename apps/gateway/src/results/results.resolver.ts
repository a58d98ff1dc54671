import { Args, Context, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { promptFor } from '#core/plans/prompts';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import { Requires } from '../access/access.ts';
import { IdArg } from '../graphql/arguments.ts';
import { connect, type Connection } from '../graphql/connection.ts';
import type { RequestContext } from '../graphql/context.ts';
import { Run } from '../runs/run.types.ts';
import { ResultFilters } from './result-filters.ts';
import { parseResultId, ResultReader, type ResultView } from './result-reader.ts';
import { Result, ResultConnection } from './result.types.ts';
import { ResultsArgs } from './results.args.ts';
import { IncludeSupersededArg, isWithdrawn, WITHDRAWN } from './superseded.ts';

@Resolver(() => Run)
export class RunResultsResolver {
  constructor(
    private readonly reader: ResultReader,
    private readonly filters: ResultFilters,
  ) {}

  @ResolveField(() => ResultConnection, {
    description: 'By dataset, position, candidate and trial, unless `orderBy` says otherwise.',
  })
  results(
    @Parent() run: RunRecord,
    @Args() args: ResultsArgs,
    @Context() context: RequestContext,
  ): Promise<Connection<ResultView>> {
    return connect<ResultView>(
      args,
      async (request) => {
        if (isWithdrawn(run, args.includeSuperseded)) return WITHDRAWN;
        return context.load(this.reader.pages, {
          ...(await this.filters.resolve(run, args, context)),
          ...request,
          run,
        });
      },
      ({ cell }) => cell,
    );
  }
}

@Resolver(() => Result)
export class ResultsResolver {
  constructor(
    private readonly reader: ResultReader,
    private readonly runs: RunRepository,
  ) {}

  @Requires('VIEWER')
  @Query(() => Result, { nullable: true, description: 'One result.' })
  async result(
    @IdArg('The result.') id: string,
    @IncludeSupersededArg() includeSuperseded: boolean,
  ): Promise<ResultView | null> {
    const key = parseResultId(id);
    const run = key && (await this.runs.find(key.runId));
    if (!key || !run || isWithdrawn(run, includeSuperseded)) return null;
    return (await this.reader.at(run, [key.cell]))[0] ?? null;
  }

  @ResolveField(() => String, { description: 'The prompt that the candidate was sent.' })
  prompt(@Parent() { run, entry }: ResultView): string {
    return promptFor(run.plan.promptTemplate, entry.shape, entry);
  }
}
