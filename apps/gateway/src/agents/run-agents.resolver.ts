import { Parent, ResolveField, Resolver } from '@nestjs/graphql';
import type { PlannedRun } from '#core/plans/run-plan';
import { Run } from '../runs/run.types.ts';
import { AgentSnapshot } from './agent.types.ts';

@Resolver(() => Run)
export class RunAgentsResolver {
  @ResolveField(() => [AgentSnapshot], { description: 'Each agent as it was when the run started.' })
  agents(@Parent() { plan }: PlannedRun): AgentSnapshot[] {
    const agents = plan.candidates.flatMap(({ agent }) => agent ?? []);
    const distinct = new Map(agents.map((agent) => [agent.id, agent]));
    return [...distinct.values()].map(({ tools, ...agent }) => ({
      stubTools: [],
      mcpServers: [],
      ...agent,
      ...tools,
    }));
  }
}
