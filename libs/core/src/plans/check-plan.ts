import type { NamedShape } from '../datasets/dataset.ts';
import { badInput, quoted, quotedList } from '../errors.ts';
import { checkScorer, referenceColumnsOf } from '../scorers/scorers.ts';
import { checkTemplate, columnsIn } from '../templates/template.ts';
import type { RunPlan } from './run-plan.ts';

type Checked = Pick<RunPlan, 'promptTemplate' | 'systemPrompt' | 'candidates' | 'scorers'>;

/** Every template whose filled text a candidate receives, by what to call it in a message. */
function candidateTemplates(plan: Checked): [what: string, template: string | null][] {
  return [
    ['The prompt template', plan.promptTemplate],
    ['The system prompt', plan.systemPrompt],
    ...plan.candidates.flatMap(({ agent }): [string, string | null][] =>
      agent ? [[`The system prompt of ${quoted(agent.name)}`, agent.systemPrompt]] : [],
    ),
  ];
}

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

/** Refuses what could not run on this dataset, or would show a candidate what it is scored against. */
export function checkPlanAgainst(plan: Checked, dataset: NamedShape): void {
  const hidden = hiddenColumns(plan, dataset);
  for (const [what, template] of candidateTemplates(plan)) {
    if (template !== null) checkCandidateTemplate(what, template, dataset, hidden);
  }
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
