import { quoted } from '../../errors.ts';
import { CallError } from '../../models/call-error.ts';
import type { ModelRequest } from '../../models/messages.ts';
import { planned } from '../../plans/run-plan.ts';
import { checkTemplate, columnsIn, fillTemplate } from '../../templates/template.ts';
import type { JudgeOptions } from '../scorer-options.ts';
import {
  noVerdict,
  type Scorer,
  type ScorerSpec,
  type ScoringCase,
  type ScoringServices,
  type Verdict,
} from '../scorer.ts';
import { judgeRequest, type Section, withReminder } from './judge-request.ts';
import { panelVerdict } from './panel.ts';
import { readVerdict } from './read-verdict.ts';
import { normalise } from './scale.ts';

const ASKS = 3;

const DEFAULT_CRITERIA =
  'Compare the answer with the expected answer. Give the top score when it says the same thing, in any words, ' +
  'and adds nothing false. Give the bottom score when it is wrong, contradicts the expected answer or does not ' +
  'answer. Score in between for what is partly right. Length and style do not matter.';

export function judgesOf({ model, panel }: JudgeOptions): string[] {
  return panel ?? (model ? [model] : []);
}

/** Turns and steps are JSON, a line each, so that no text in one can pose as another. */
const asLines = (items: readonly object[]): string => items.map((item) => JSON.stringify(item)).join('\n');

function sectionsOf(spec: ScorerSpec, scoringCase: ScoringCase & { reference: string }): Section[] {
  const { criteria, seesTranscript } = planned(spec.judge);
  const { prompt, answer, reference, dataset, cell, turns = [], steps = [] } = scoringCase;
  const sections: Section[] = [
    ['criteria', criteria ? fillTemplate(criteria, dataset.columns, cell) : DEFAULT_CRITERIA],
  ];
  if (turns.length > 0) sections.push(['conversation', asLines(turns)]);
  sections.push(['prompt', prompt]);
  if (!criteria || spec.referenceColumn !== null) sections.push(['expected', reference]);
  if (seesTranscript) {
    sections.push(['transcript', steps ? asLines(steps) || 'No tool was called.' : 'It was not recorded.']);
  }
  sections.push(['answer', answer]);
  return sections;
}

async function askForVerdict(
  model: string,
  options: JudgeOptions,
  request: ModelRequest,
  material: string,
  services: ScoringServices,
): Promise<Verdict> {
  let problem = '';
  let reply = '';
  for (let ask = 0; ask < ASKS; ask++) {
    const sent = problem ? withReminder(request, ask, problem) : request;
    const { text, stopReason } = await services.ask(model, sent, options.seesAttachments);
    reply = text;
    const stated = stopReason === 'COMPLETE' ? readVerdict(text, material) : null;
    const value = stated && normalise(stated.score, options);
    if (stated && value !== null) return { value, raw: stated.score, reason: stated.reasoning };
    if (stated) problem = `its score, ${stated.score}, is off the scale of ${options.min} to ${options.max}`;
    else if (stopReason === 'COMPLETE') problem = 'it held no single JSON verdict';
    else problem = stopReason === 'REFUSED' ? 'it was a refusal' : 'it was cut off';
  }
  const reason = `The judge's reply could not be used in ${ASKS} tries: ${problem}. It last said: ${reply.slice(0, 1000)}`;
  return { ...noVerdict(reason), reply };
}

function unasked(error: unknown): Verdict {
  if (!(error instanceof CallError)) throw error;
  return noVerdict(`The judge could not be asked. ${error.message}`);
}

export const judge: Scorer = {
  options: 'judge',
  version: 1,
  defaultPassAt: 2 / 3,

  usesReference({ judge: options, referenceColumn }, dataset) {
    if (!options?.criteria || referenceColumn !== null) return true;
    return columnsIn(options.criteria, dataset.columns).includes(dataset.expectedColumn ?? '');
  },

  check({ judge: options, name }, dataset) {
    if (options?.criteria) checkTemplate(`The criteria text of ${quoted(name)}`, options.criteria, dataset);
  },

  async score(spec, scoringCase, services) {
    const options = planned(spec.judge);
    const request = judgeRequest(options, sectionsOf(spec, scoringCase));
    const steps = options.seesTranscript ? (scoringCase.steps ?? []) : [];
    const said = steps.flatMap(({ text, calls }) => [
      text,
      ...calls.flatMap((call) => [call.arguments, call.result]),
    ]);
    const { prompt, answer, reference, turns = [] } = scoringCase;
    const material = [...turns.map(({ content }) => content), prompt, reference, ...said, answer].join('\n');
    const ask = (model: string): Promise<Verdict> =>
      askForVerdict(model, options, request, material, services).catch(unasked);
    if (!options.panel) return ask(planned(options.model ?? undefined));
    const votes = await Promise.all(options.panel.map(async (model) => ({ model, ...(await ask(model)) })));
    return panelVerdict(votes, options);
  },
};
