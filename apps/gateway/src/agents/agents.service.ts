import { Injectable } from '@nestjs/common';
import type { Principal } from '#core/access/roles';
import type { AgentSpec } from '#core/agents/agent';
import { type AgentChanges, agentChanges, checkAgent } from '#core/agents/agent-input';
import { type Connections, resolveTargets, type Target } from '#core/agents/targets';
import { conflict, quoted, quotedList } from '#core/errors';
import { checkAgentAgainst, hiddenColumns } from '#core/plans/check-plan';
import { givenFields, validate } from '#core/validation';
import { Broadcasts } from '#queue/broadcasts';
import { ModelCatalogue } from '#runs/planning/model-catalogue';
import { RunPlanner } from '#runs/planning/run-planner';
import { type AgentRecord, specOfAgent } from '#storage/agents/agent.entity';
import { AgentRepository } from '#storage/agents/agent.repository';
import { ConnectionVault } from '#storage/agents/connection-vault';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import { requireRole } from '../access/access.guard.ts';
import type { CreateAgentInput, UpdateAgentInput } from './agent.types.ts';

const ADMIN_FIELDS = ['stubTools', 'mcpServers', 'maxSteps', 'maxSeconds', 'endpoint'] as const;

const isSet = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));

/** The first field that only an admin may set, and that these changes set or clear. */
function adminFieldIn(changes: UpdateAgentInput, present: AgentRecord | null): string | undefined {
  return ADMIN_FIELDS.find(
    (field) => changes[field] !== undefined && (isSet(changes[field]) || isSet(present?.[field])),
  );
}

@Injectable()
export class AgentsService {
  constructor(
    private readonly agents: AgentRepository,
    private readonly evaluations: EvaluationRepository,
    private readonly catalogue: ModelCatalogue,
    private readonly planner: RunPlanner,
    private readonly vault: ConnectionVault,
    private readonly broadcasts: Broadcasts,
  ) {}

  async create(input: CreateAgentInput, caller: Principal): Promise<AgentRecord> {
    const fields = await this.fieldsOf(input, null, caller);
    checkAgent(specOfAgent({ id: '', name: input.name, ...fields }));
    return this.agents.create(fields);
  }

  async update(id: string, input: UpdateAgentInput, caller: Principal): Promise<AgentRecord> {
    const present = await this.agents.get(id);
    if (present.builtIn) this.checkBuiltIn(present, input, caller);
    const changes = await this.fieldsOf(input, present, caller);
    const changed = specOfAgent({ ...present, ...changes });
    checkAgent(changed);
    if (changes.systemPrompt || changes.endpoint) await this.checkTemplates(changed);
    const updated = await this.agents.update(id, changes);
    if (changes.sealedConnections !== undefined) this.broadcasts.send('providers-changed');
    return updated;
  }

  /** An evaluation that lost its agent would quietly compare something else, so one in use cannot go. */
  async delete(id: string, caller: Principal): Promise<void> {
    const agent = await this.agents.get(id);
    if (agent.builtIn) throw conflict(`The agent ${quoted(agent.name)} is built in, and cannot be deleted.`);
    const { tools, endpoint } = specOfAgent(agent);
    if (tools || endpoint) requireRole(caller, 'ADMIN', 'Deleting an agent with tools or an endpoint');
    const users = (await this.evaluations.usingAgent(id)).map(({ name }) => name);
    if (users.length > 0) {
      throw conflict(
        `The agent ${quoted(agent.name)} is used by ${quotedList(users)}. Remove it from there first.`,
      );
    }
    await this.agents.delete(id);
    this.broadcasts.send('providers-changed');
  }

  /** Its scores compare models, so nothing but its model may differ. */
  private checkBuiltIn(agent: AgentRecord, input: UpdateAgentInput, caller: Principal): void {
    const { name = agent.name, systemPrompt = agent.systemPrompt } = input;
    if (adminFieldIn(input, agent) || name !== agent.name || systemPrompt !== agent.systemPrompt) {
      throw conflict(
        `The agent ${quoted(agent.name)} is built in: it takes no tools or endpoint, and only its \`defaultModel\` ` +
          'can be changed. Create an agent of your own instead.',
      );
    }
    requireRole(caller, 'ADMIN', 'Changing a built-in agent');
  }

  private async fieldsOf(
    input: UpdateAgentInput,
    present: AgentRecord | null,
    caller: Principal,
  ): Promise<Partial<AgentRecord>> {
    const guarded = adminFieldIn(input, present);
    if (guarded) requireRole(caller, 'ADMIN', `Setting an agent's \`${guarded}\``);
    const { endpoint, mcpServers, ...plain } = validate(agentChanges, input);
    if (plain.defaultModel) await this.catalogue.resolve([plain.defaultModel]);
    const moves = adminFieldIn({ endpoint, mcpServers }, present);
    return { ...givenFields(plain), ...(moves && this.targetFields({ endpoint, mcpServers }, present)) };
  }

  /** An agent has an endpoint or servers and never both, so these replace all its connections. */
  private targetFields(changes: AgentChanges, present: AgentRecord | null): Partial<AgentRecord> {
    const { mcpServers = present?.mcpServers ?? [], endpoint = present?.endpoint } = changes;
    const stored = this.readable(present);
    const among = (targets: Target[] = []): Connections =>
      Object.fromEntries(
        Object.entries(stored).filter(([id]) => targets.some((old) => old.connectionId === id)),
      );
    const servers = resolveTargets<(typeof mcpServers)[number]>(mcpServers, among(present?.mcpServers));
    const http = resolveTargets(
      endpoint ? [endpoint] : [],
      among(present?.endpoint ? [present.endpoint] : []),
    );
    return {
      mcpServers: servers.targets,
      endpoint: http.targets[0] ?? null,
      sealedConnections: this.vault.seal({ ...servers.connections, ...http.connections }),
    };
  }

  /** Secrets sealed under a lost key are as good as none, and saving them again is the mend. */
  private readable(agent: AgentRecord | null): Connections {
    try {
      return this.vault.open(agent);
    } catch {
      return {};
    }
  }

  /** Holds a new persona or body to the datasets that the agent is already run on. */
  private async checkTemplates(agent: AgentSpec): Promise<void> {
    for (const evaluation of await this.evaluations.usingAgent(agent.id)) {
      for (const dataset of await this.planner.datasetsOf(evaluation)) {
        if (dataset.columns.length > 0) checkAgentAgainst(agent, dataset, hiddenColumns(evaluation, dataset));
      }
    }
  }
}
