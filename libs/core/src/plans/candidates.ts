import type { AgentSpec } from '../agents/agent.ts';
import { badInput, quoted } from '../errors.ts';
import { type PlanCandidate, planned, type PlannedRun } from './run-plan.ts';

export interface CandidateChoice {
  agents: AgentSpec[];
  models: string[];
  includeDefaultModel: boolean;
  /** For an agent with no default model of its own. */
  platformModel: string | null;
}

function modelsFor(agent: AgentSpec | null, choice: CandidateChoice): (string | null)[] {
  if (agent?.endpoint) return [null];
  const fallback = agent?.defaultModel ?? choice.platformModel;
  if (choice.includeDefaultModel && agent && !fallback) {
    throw badInput(
      `The agent ${quoted(agent.name)} has no model. Give it a \`defaultModel\`, or set the platform's default model.`,
    );
  }
  const models = new Set([...(choice.includeDefaultModel && fallback ? [fallback] : []), ...choice.models]);
  if (models.size === 0) {
    throw badInput(
      'The evaluation has no model to run. List `models`, or add an agent and run its default model.',
    );
  }
  return [...models];
}

/** Each agent on each of its models, or the bare models where there is no agent. An HTTP agent is one candidate. */
export function candidatesOf(choice: CandidateChoice): PlanCandidate[] {
  const seen = new Map<string, number>();
  const distinct = (label: string): string => {
    seen.set(label, (seen.get(label) ?? 0) + 1);
    return seen.get(label) === 1 ? label : `${label} (${seen.get(label)})`;
  };
  return (choice.agents.length > 0 ? choice.agents : [null]).flatMap((agent) =>
    modelsFor(agent, choice).map((model) => ({
      label: distinct([agent?.name, model].filter(Boolean).join(' on ')),
      agent,
      model,
    })),
  );
}

/** A candidate as callers see it. */
export interface CandidateRef {
  id: string;
  /** Its place in the plan. */
  index: number;
  label: string;
  agent: string | null;
  model: string | null;
}

export function candidateRef(run: PlannedRun, index: number): CandidateRef {
  const { label, agent, model } = planned(run.plan.candidates[index]);
  return { id: `${run.id}:${index}`, index, label, agent: agent?.name ?? null, model };
}

export function candidateRefs(run: PlannedRun): CandidateRef[] {
  return run.plan.candidates.map((_, index) => candidateRef(run, index));
}
