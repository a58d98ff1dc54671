import { Args, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { promptFor } from '#core/plans/prompts';
import type { RunRecord } from '#storage/runs/run.entity';
import { connect, type Connection } from '../graphql/connection.ts';
import { Run } from '../runs/run.types.ts';
import { ResultReader, type ResultView } from './result-reader.ts';
import { Result, ResultConnection, ResultsArgs } from './result.types.ts';

@Resolver(() => Run)
export class RunResultsResolver {
  constructor(private readonly reader: ResultReader) {}

  @ResolveField(() => ResultConnection, { description: 'By dataset, position, candidate and trial.' })
  results(@Parent() run: RunRecord, @Args() args: ResultsArgs): Promise<Connection<ResultView>> {
    return connect(
      args,
      (request) => this.reader.page(run, args, request),
      ({ cell }) => cell,
    );
  }
}

@Resolver(() => Result)
export class ResultsResolver {
  @ResolveField(() => String, { description: 'The prompt that the candidate was sent.' })
  prompt(@Parent() { run, entry }: ResultView): string {
    return promptFor(run.plan.promptTemplate, entry.shape, entry);
  }
}
