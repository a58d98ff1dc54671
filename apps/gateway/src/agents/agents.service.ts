import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { conflict, quoted, quotedList } from '#core/errors';
import { checkCandidateTemplate, hiddenColumns } from '#core/plans/check-plan';
import { displayName, givenFields, optionalText, validate } from '#core/validation';
import { ModelCatalogue } from '#runs/planning/model-catalogue';
import { RunPlanner } from '#runs/planning/run-planner';
import type { AgentRecord } from '#storage/agents/agent.entity';
import { AgentRepository } from '#storage/agents/agent.repository';
import { EvaluationRepository } from '#storage/evaluations/evaluation.repository';
import type { CreateAgentInput, UpdateAgentInput } from './agent.types.ts';

const agentInput = z.object({
  name: displayName,
  systemPrompt: optionalText.optional(),
  defaultModel: optionalText.optional(),
});

@Injectable()
export class AgentsService {
  constructor(
    private readonly agents: AgentRepository,
    private readonly evaluations: EvaluationRepository,
    private readonly catalogue: ModelCatalogue,
    private readonly planner: RunPlanner,
  ) {}

  async create(input: CreateAgentInput): Promise<AgentRecord> {
    const fields = validate(agentInput, input);
    if (fields.defaultModel) await this.catalogue.resolve([fields.defaultModel]);
    return this.agents.create(fields);
  }

  async update(id: string, input: UpdateAgentInput): Promise<AgentRecord> {
    const present = await this.agents.get(id);
    const changes = givenFields(validate(agentInput.partial(), input));
    if (changes.defaultModel) await this.catalogue.resolve([changes.defaultModel]);
    if (changes.systemPrompt) await this.checkPersona(present, changes.systemPrompt);
    return this.agents.update(id, changes);
  }

  /** An evaluation that lost its agent would quietly compare something else, so one in use cannot go. */
  async delete(id: string): Promise<void> {
    const agent = await this.agents.get(id);
    const users = (await this.evaluations.usingAgent(id)).map(({ name }) => name);
    if (users.length > 0) {
      throw conflict(
        `The agent ${quoted(agent.name)} is used by ${quotedList(users)}. Remove it from there first.`,
      );
    }
    await this.agents.delete(id);
  }

  /** Holds a new persona to the datasets that the agent is already run on. */
  private async checkPersona(agent: AgentRecord, persona: string): Promise<void> {
    for (const evaluation of await this.evaluations.usingAgent(agent.id)) {
      for (const dataset of await this.planner.datasetsOf(evaluation)) {
        const hidden = hiddenColumns(evaluation, dataset);
        checkCandidateTemplate(`The system prompt of ${quoted(agent.name)}`, persona, dataset, hidden);
      }
    }
  }
}
