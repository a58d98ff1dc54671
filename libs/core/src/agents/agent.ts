/** An agent as a run freezes it. */
export interface AgentSpec {
  id: string;
  name: string;
  systemPrompt: string | null;
  defaultModel: string | null;
}
