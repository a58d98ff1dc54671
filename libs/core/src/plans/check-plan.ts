import type { AgentSpec } from '../agents/agent.ts';
import { BODY_NAMES, bodyText } from '../agents/body-template.ts';
import type { NamedShape } from '../datasets/dataset.ts';
import { badInput, quoted, quotedList } from '../errors.ts';
import { checkScorer, referenceColumnsOf } from '../scorers/scorers.ts';
import { checkTemplate, columnsIn } from '../templates/template.ts';
import type { RunPlan } from './run-plan.ts';

type Checked = Pick<RunPlan, 'promptTemplate' | 'systemPrompt' | 'candidates' | 'scorers'>;

/** The columns that no candidate may see. */
export function hiddenColumns({ scorers }: Pick<RunPlan, 'scorers'>, dataset: NamedShape): (string | null)[] {
  return [dataset.expectedColumn, ...scorers.flatMap((spec) => referenceColumnsOf(spec, dataset))];
}

/** Refuses a template that would hand a candidate one of the `hidden` columns. */
export function checkCandidateTemplate(
  what: string,
  template: string,
  dataset: NamedShape,
  hidden: readonly (string | null)[],
): void {
  checkTemplate(what, template, dataset);
  const leaked = columnsIn(template, dataset.columns).find((column) => hidden.includes(column));
  if (leaked === undefined) return;
  throw badInput(
    `${what} names ${quoted(leaked)}, the expected answer of ${quoted(dataset.name)}, ` +
      'which no candidate may see. Remove that placeholder.',
  );
}

/** Holds an agent's system prompt and request body to the rules of every template that a candidate receives. */
export function checkAgentAgainst(
  { name, systemPrompt, endpoint }: AgentSpec,
  dataset: NamedShape,
  hidden: readonly (string | null)[],
): void {
  if (systemPrompt !== null)
    checkCandidateTemplate(`The system prompt of ${quoted(name)}`, systemPrompt, dataset, hidden);
  if (!endpoint) return;
  const what = `The body template of ${quoted(name)}`;
  const text = bodyText(endpoint.bodyTemplate);
  const columns = [...new Set([...dataset.columns, ...BODY_NAMES])];
  checkCandidateTemplate(
    what,
    text,
    { ...dataset, columns },
    hidden.filter((column) => column !== 'prompt'),
  );
  if (columnsIn(text, columns).length === 0) {
    throw badInput(
      `${what} has no placeholder, so every entry would send the same. Put {prompt} in one of its strings.`,
    );
  }
}

/** Refuses what could not run on this dataset, or would show a candidate what it is scored against. */
export function checkPlanAgainst(plan: Checked, dataset: NamedShape): void {
  const hidden = hiddenColumns(plan, dataset);
  const templates = { 'The prompt template': plan.promptTemplate, 'The system prompt': plan.systemPrompt };
  for (const [what, template] of Object.entries(templates)) {
    if (template !== null) checkCandidateTemplate(what, template, dataset, hidden);
  }
  for (const { agent } of plan.candidates) if (agent) checkAgentAgainst(agent, dataset, hidden);
  if (plan.promptTemplate === null && dataset.promptColumn === null) {
    throw badInput(
      `${quoted(dataset.name)} has no prompt column. Give a \`promptTemplate\` that uses its columns: ` +
        `${quotedList(dataset.columns)}.`,
    );
  }
  if (plan.promptTemplate === null && hidden.includes(dataset.promptColumn)) {
    throw badInput(
      `A scorer's reference is the prompt column of ${quoted(dataset.name)}, so candidates would see it. ` +
        'Choose another reference column.',
    );
  }
  for (const spec of plan.scorers) checkScorer(spec, dataset);
}
