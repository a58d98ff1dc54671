import { Args, Context, Field, Float, ObjectType, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import type { RunRecord } from '#storage/runs/run.entity';
import { Entry } from '../datasets/entry.types.ts';
import { connect, type Connection, connectionType } from '../graphql/connection.ts';
import type { RequestContext } from '../graphql/context.ts';
import { Candidate, Run } from '../runs/run.types.ts';
import { MatrixReader, type MatrixRow } from './matrix-reader.ts';
import { Result } from './result.types.ts';
import { MatrixArgs } from './results.args.ts';
import { isWithdrawn, WITHDRAWN } from './superseded.ts';

@ObjectType({ description: "One candidate's trials at one entry." })
class MatrixCell {
  @Field(() => Candidate, { description: 'Who answered.' })
  candidate!: Candidate;

  @Field(() => Float, { nullable: true, description: 'Over the trials that count.' })
  meanScore!: number | null;

  @Field(() => Float, { nullable: true, description: 'Over the trials that count.' })
  passRate!: number | null;

  @Field(() => [Result], { description: 'Those that there are so far, by trial.' })
  results!: Result[];
}

@ObjectType('MatrixRow', { description: 'One entry, with every candidate side by side.' })
class MatrixRowType {
  @Field(() => Entry, { description: 'As it was when the run started.' })
  entry!: Entry;

  @Field(() => [MatrixCell], { description: "In the order of the run's candidates." })
  cells!: MatrixCell[];
}

const MatrixConnection = connectionType('MatrixRow', MatrixRowType);

@Resolver(() => Run)
export class MatrixResolver {
  constructor(private readonly reader: MatrixReader) {}

  @ResolveField(() => MatrixConnection, {
    description: 'Entries × candidates, by dataset and position. A page is cut short at 2,000 results.',
  })
  matrix(
    @Parent() run: RunRecord,
    @Args() args: MatrixArgs,
    @Context() context: RequestContext,
  ): Promise<Connection<MatrixRow>> {
    return connect<MatrixRow>(
      args,
      async (request) =>
        isWithdrawn(run, args.includeSuperseded) ? WITHDRAWN : this.reader.page(run, args, request, context),
      ({ row }) => row,
    );
  }
}
