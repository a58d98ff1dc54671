import { hash } from 'node:crypto';
import type { DatasetShape, EntryContent } from '../datasets/dataset.ts';
import type { ModelSpec } from '../models/model.ts';
import { promptFor, systemPromptFor } from '../plans/prompts.ts';
import { answeringModel, type PlanCandidate, planned, type RunPlan } from '../plans/run-plan.ts';
import { modelsOf } from '../scorers/scorers.ts';

export type ShapedEntry = EntryContent & { shape: DatasetShape };

/** What of a model decides its replies. Its alias and its price do not. */
function behaviourOf({
  name: _name,
  price: _price,
  contextWindow: _window,
  ...behaviour
}: ModelSpec): object {
  return behaviour;
}

/** The same for two candidates that would be called in the same way, but for their prompts. */
export function candidateKey(plan: RunPlan, { agent, model }: PlanCandidate): string {
  const { id: _id, name: _name, systemPrompt: _prompt, defaultModel: _model, ...equipment } = agent ?? {};
  return JSON.stringify([model && behaviourOf(answeringModel(plan, model)), equipment]);
}

/** Gives 32 hex digits that are the same, in any run, for cells that make an identical request in the same trial. */
export function requestKeyMaker(
  plan: RunPlan,
  candidate: PlanCandidate,
): (entry: ShapedEntry, trial: number) => string {
  const asked = candidateKey(plan, candidate);
  return (entry, trial) => {
    const { shape, attachmentIds, turns } = entry;
    const prompts = [
      systemPromptFor(plan, candidate, shape, entry),
      promptFor(plan.promptTemplate, shape, entry),
    ];
    return hash('sha256', asked + JSON.stringify([trial, prompts, turns, attachmentIds])).slice(0, 32);
  };
}

/** A live service may have changed behind the same request, and that change is often what is being tested. */
export function mayReuseAnswers({ agent }: PlanCandidate): boolean {
  return !agent?.endpoint && !agent?.tools?.mcpServers.length;
}

/** The same for two runs that score in the same way. */
export function scoringKey({ scorers, models }: RunPlan): string {
  return JSON.stringify([
    scorers,
    scorers.flatMap(modelsOf).map((name) => behaviourOf(planned(models[name]))),
  ]);
}
