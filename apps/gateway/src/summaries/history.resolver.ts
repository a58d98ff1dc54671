import { Args, Context, Field, ObjectType, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import type { ChangeKind } from '#core/summaries/changes';
import { Evaluation } from '../evaluations/evaluation.types.ts';
import { enumType } from '../graphql/arguments.ts';
import { connect, type Connection, connectionType, PageArgs } from '../graphql/connection.ts';
import type { RequestContext } from '../graphql/context.ts';
import { Run } from '../runs/run.types.ts';
import { type HistoryPoint, HistoryService } from './history.service.ts';
import { SummaryType } from './summary.types.ts';

const ChangeKindEnum = enumType<ChangeKind>('ChangeKind', 'What differs between two runs of an evaluation.', {
  DATASET: 'A dataset was added, removed or edited.',
  CANDIDATES: 'A candidate was added or removed.',
  AGENT: "An agent's persona, tools or endpoint.",
  MODEL: "A model's settings.",
  PROMPT: "The prompt template or the evaluation's system prompt.",
  TRIALS: 'The number of trials.',
  SCORERS: 'The scorers, their options or their judges. Scores on either side cannot be compared.',
});

@ObjectType({ description: 'Something besides chance that could have moved the scores.' })
class Change {
  @Field(() => ChangeKindEnum, { description: 'What it touches.' })
  kind!: ChangeKind;

  @Field({ description: 'A sentence about it.' })
  description!: string;
}

@ObjectType('HistoryPoint', { description: "One run in an evaluation's history of scores." })
class HistoryPointType {
  @Field(() => Run, { description: 'The run.' })
  run!: Run;

  @Field(() => [SummaryType], { description: 'Best first.' })
  summaries!: SummaryType[];

  @Field(() => [Change], { description: 'Since the point before it in time.' })
  changes!: Change[];
}

const HistoryConnection = connectionType('HistoryPoint', HistoryPointType);

@Resolver(() => Evaluation)
export class HistoryResolver {
  constructor(private readonly service: HistoryService) {}

  @ResolveField(() => HistoryConnection, {
    description: 'The scores of its completed runs, newest first. Runs of a range or a sample are left out.',
  })
  history(
    @Parent() { id }: Evaluation,
    @Args() page: PageArgs,
    @Context() context: RequestContext,
  ): Promise<Connection<HistoryPoint>> {
    return connect(
      page,
      (request) => context.load(this.service.pages, { ...request, evaluationId: id }),
      ({ run }) => run.seq,
    );
  }
}
