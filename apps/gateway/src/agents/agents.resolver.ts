import { Args, Context, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { AgentRecord } from '#storage/agents/agent.entity';
import { AgentRepository } from '#storage/agents/agent.repository';
import { Requires } from '../access/access.ts';
import { IdArg, InputArg } from '../graphql/arguments.ts';
import { bySeq, connect, type Connection, PageArgs } from '../graphql/connection.ts';
import type { RequestContext } from '../graphql/context.ts';
import { Agent, AgentConnection, CreateAgentInput, UpdateAgentInput } from './agent.types.ts';
import { AgentsService } from './agents.service.ts';

const IncludeHidden = (): ParameterDecorator =>
  Args('includeHidden', { defaultValue: false, description: 'Whether to list hidden agents too.' });

@Resolver(() => Agent)
export class AgentsResolver {
  constructor(
    private readonly repository: AgentRepository,
    private readonly service: AgentsService,
  ) {}

  @Requires('VIEWER')
  @Query(() => Agent, { nullable: true, description: 'One agent.' })
  agent(@IdArg('The agent.') id: string): Promise<AgentRecord | null> {
    return this.repository.find(id);
  }

  @Requires('VIEWER')
  @Query(() => [Agent], { description: 'Every agent, oldest first.' })
  agents(@IncludeHidden() includeHidden: boolean): Promise<AgentRecord[]> {
    return this.repository.all(includeHidden);
  }

  @Requires('VIEWER')
  @Query(() => AgentConnection, { description: 'Agents a page at a time, newest first.' })
  agentsConnection(
    @Args() page: PageArgs,
    @IncludeHidden() includeHidden: boolean,
  ): Promise<Connection<AgentRecord>> {
    return connect(page, (request) => this.repository.page(request, includeHidden), bySeq);
  }

  @Requires('OPERATOR')
  @Mutation(() => Agent, { description: 'Adds an agent.' })
  createAgent(
    @InputArg('The agent.') input: CreateAgentInput,
    @Context() context: RequestContext,
  ): Promise<AgentRecord> {
    return this.service.create(input, context.caller);
  }

  @Requires('OPERATOR')
  @Mutation(() => Agent, { description: 'Changes an agent. Earlier runs keep it as it was.' })
  updateAgent(
    @IdArg('The agent.') id: string,
    @InputArg('The changes.') input: UpdateAgentInput,
    @Context() context: RequestContext,
  ): Promise<AgentRecord> {
    return this.service.update(id, input, context.caller);
  }

  @Requires('OPERATOR')
  @Mutation(() => ID, { description: 'Deletes an agent that no evaluation uses. Earlier runs stay.' })
  async deleteAgent(@IdArg('The agent.') id: string, @Context() context: RequestContext): Promise<string> {
    await this.service.delete(id, context.caller);
    return id;
  }
}
