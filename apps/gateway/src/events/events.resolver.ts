import { Args, Context, ID, Parent, Query, ResolveField, Resolver, Subscription } from '@nestjs/graphql';
import { type RunEvent, RunEventRepository } from '#storage/events/run-event.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import { Requires } from '../access/access.ts';
import { PageArgs, pageRequest, readCursor } from '../graphql/connection.ts';
import type { RequestContext } from '../graphql/context.ts';
import { Run } from '../runs/run.types.ts';
import { EventFeed } from './event-feed.ts';
import { RunCompletedEvent } from './event.types.ts';

@Resolver(() => RunCompletedEvent)
export class EventsResolver {
  constructor(
    private readonly events: RunEventRepository,
    private readonly runs: RunRepository,
    private readonly feed: EventFeed,
  ) {}

  @Requires('VIEWER')
  @Query(() => [RunCompletedEvent], {
    description: 'The log behind `runCompleted`, oldest first, for services that poll.',
  })
  runEvents(@Args() page: PageArgs): Promise<RunEvent[]> {
    const { first, after } = pageRequest(page);
    return this.events.after(after ?? 0, first);
  }

  @Requires('VIEWER')
  @Subscription(() => RunCompletedEvent, {
    description: 'Each time a run ends, however it ends.',
    resolve: (event: RunEvent) => event,
  })
  runCompleted(
    @Args('evaluationId', { type: () => ID, nullable: true, description: "Only this evaluation's runs." })
    evaluationId?: string | null,
    @Args('after', {
      type: () => String,
      nullable: true,
      description: "First every event since this cursor; `0` is the log's start.",
    })
    after?: string | null,
  ): Promise<AsyncIterable<RunEvent>> {
    return this.feed.follow(readCursor(after), evaluationId ?? null);
  }

  @ResolveField(() => String, { description: 'Pass as `after` to continue from this event.' })
  cursor(@Parent() event: RunEvent): string {
    return String(event.seq);
  }

  @ResolveField(() => Run, { nullable: true, description: 'As it is now.' })
  run(@Parent() event: RunEvent, @Context() context: RequestContext): Promise<RunRecord | null> {
    return context.load(this.runs.findMany, event.runId);
  }
}
