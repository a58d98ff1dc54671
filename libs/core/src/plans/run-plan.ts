import type { AgentSpec } from '../agents/agent.ts';
import type { NamedShape } from '../datasets/dataset.ts';
import type { ModelSpec } from '../models/model.ts';
import type { ScorerSpec } from '../scorers/scorer.ts';
import type { RowSelection } from './row-selection.ts';

export interface DatasetPin {
  datasetId: string;
  version: number;
}

export interface PlanDataset extends NamedShape {
  id: string;
  version: number;
  entryCount: number;
  rows: RowSelection;
}

/** An agent on a model. A bare model has no agent. */
export interface PlanCandidate {
  label: string;
  agent: AgentSpec | null;
  model: string | null;
}

/** Everything that a run depends on, frozen when it starts. It never holds a secret. */
export interface RunPlan {
  evaluationName: string;
  datasets: PlanDataset[];
  candidates: PlanCandidate[];
  promptTemplate: string | null;
  systemPrompt: string | null;
  trials: number;
  /** The first gives a result its score and pass. */
  scorers: ScorerSpec[];
  /** What a reader of the results should know about how this run differs from its evaluation. */
  notes: string[];
  /** Every model that answers or judges, by name. */
  models: Record<string, ModelSpec>;
  /** The run whose answers it scores again. */
  rescoredFrom?: string;
  /** In a rescoring, the candidates' models as they answered. One that also judges is in `models` as it is now. */
  answeredBy?: Record<string, ModelSpec>;
}

export interface PlannedRun {
  id: string;
  plan: RunPlan;
}

/** An item of a plan, by an index or name that the plan itself gave. */
export function planned<T>(item: T | undefined): T {
  if (item === undefined) throw new Error('A run refers to something that is not in its plan.');
  return item;
}

/** A candidate's model, with the settings that gave the run's answers. */
export function answeringModel({ answeredBy, models }: RunPlan, name: string): ModelSpec {
  return planned((answeredBy ?? models)[name]);
}
