import { cellReader, type DatasetShape, type EntryContent } from '../datasets/dataset.ts';
import { fillTemplate } from '../templates/template.ts';
import type { PlanCandidate, RunPlan } from './run-plan.ts';

/** The prompt for an entry: the template filled from it, else its own prompt cell. */
export function promptFor(template: string | null, shape: DatasetShape, entry: EntryContent): string {
  const cell = cellReader(shape, entry);
  return template === null ? cell(shape.promptColumn ?? '') : fillTemplate(template, shape.columns, cell);
}

/** The agent's system prompt, then the evaluation's, filled from the entry. */
export function systemPromptFor(
  plan: Pick<RunPlan, 'systemPrompt'>,
  candidate: PlanCandidate,
  shape: DatasetShape,
  entry: EntryContent,
): string | null {
  const filled = [candidate.agent?.systemPrompt, plan.systemPrompt]
    .filter((template) => typeof template === 'string')
    .map((template) => fillTemplate(template, shape.columns, cellReader(shape, entry)));
  return filled.length > 0 ? filled.join('\n\n') : null;
}
