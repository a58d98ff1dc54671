import { quoted } from '#core/errors';
import { named } from '../api/catalogue.ts';
import type { Api } from '../api/client.ts';
import { Refusal } from '../exit.ts';
import { type AgentFieldsFragment, AgentsDocument, type EvaluationFieldsFragment } from '../generated/api.ts';
import type { Drafts } from './drafts.ts';
import type { Persona, Suite } from './suite.ts';

export interface SuiteAgent {
  id: string;
  /** What the suite says that it is. None for an agent that the server defines. */
  persona?: Persona;
}

/** The agents that a suite may edit: those of its own evaluation that no other uses. */
export function ownAgentIds(
  own: EvaluationFieldsFragment | undefined,
  all: EvaluationFieldsFragment[],
): Set<string> {
  const shared = new Set(all.flatMap((other) => (other === own ? [] : other.agents.map(({ id }) => id))));
  return new Set(own?.agents.filter(({ id, builtIn }) => !builtIn && !shared.has(id)).map(({ id }) => id));
}

/** Finds or makes each of a suite's agents, and changes none. */
export async function agentsOf(
  api: Api,
  wanted: Suite['agents'],
  own: Set<string>,
  drafts: Drafts,
): Promise<SuiteAgent[]> {
  if (wanted.length === 0) return [];
  const { agents } = await api.ask(AgentsDocument, {});
  const idOf = async (persona: Persona): Promise<string> => {
    // A run can be given its own system prompt, but not its own default model or tools.
    const fits = (agent: AgentFieldsFragment): boolean =>
      own.has(agent.id) &&
      agent.name === persona.name &&
      agent.defaultModel === persona.defaultModel &&
      !agent.endpoint &&
      agent.stubTools.length + agent.mcpServers.length === 0;
    return agents.find(fits)?.id ?? drafts.agent(persona);
  };
  const found: SuiteAgent[] = [];
  for (const agent of wanted) {
    const id = typeof agent === 'string' ? named(agents, 'agent', agent)?.id : await idOf(agent);
    if (!id)
      throw new Refusal(`The server has no agent ${quoted(typeof agent === 'string' ? agent : agent.name)}.`);
    found.push(typeof agent === 'string' ? { id } : { id, persona: agent });
  }
  return found;
}
