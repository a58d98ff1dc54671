import { quoted } from '../../errors.ts';
import type { ModelRequest } from '../../models/messages.ts';
import { planned } from '../../plans/run-plan.ts';
import { checkTemplate, columnsIn, fillTemplate } from '../../templates/template.ts';
import { type JudgeOptions, noVerdict, type Scorer, type ScoringServices, type Verdict } from '../scorer.ts';
import { judgeRequest, type Section, withReminder } from './judge-request.ts';
import { readVerdict } from './read-verdict.ts';
import { normalise } from './scale.ts';

const ASKS = 3;

const DEFAULT_CRITERIA =
  'Compare the answer with the expected answer. Give the top score when it says the same thing, in any words, ' +
  'and adds nothing false. Give the bottom score when it is wrong, contradicts the expected answer or does not ' +
  'answer. Score in between for what is partly right. Length and style do not matter.';

async function askForVerdict(
  options: JudgeOptions,
  request: ModelRequest,
  answer: string,
  services: ScoringServices,
): Promise<Verdict> {
  let problem = '';
  let reply = '';
  for (let ask = 0; ask < ASKS; ask++) {
    const sent = problem ? withReminder(request, ask, problem) : request;
    const { text, stopReason } = await services.ask(planned(options.model ?? undefined), sent);
    reply = text;
    const stated = stopReason === 'COMPLETE' ? readVerdict(text, answer) : null;
    const value = stated && normalise(stated.score, options);
    if (stated && value !== null) return { value, raw: stated.score, reason: stated.reasoning };
    if (stated) problem = `its score, ${stated.score}, is off the scale of ${options.min} to ${options.max}`;
    else if (stopReason === 'COMPLETE') problem = 'it held no single JSON verdict';
    else problem = stopReason === 'REFUSED' ? 'it was a refusal' : 'it was cut off';
  }
  const reason = `The judge's reply could not be used in ${ASKS} tries: ${problem}. It last said: ${reply.slice(0, 1000)}`;
  return { ...noVerdict(reason), reply };
}

export const judge: Scorer = {
  defaultPassAt: 2 / 3,

  usesReference({ judge: options, referenceColumn }, dataset) {
    if (!options?.criteria || referenceColumn !== null) return true;
    return columnsIn(options.criteria, dataset.columns).includes(dataset.expectedColumn ?? '');
  },

  check({ judge: options, name }, dataset) {
    if (options?.criteria) checkTemplate(`The criteria text of ${quoted(name)}`, options.criteria, dataset);
  },

  score(spec, { prompt, answer, reference, dataset, cell }, services) {
    const options = planned(spec.judge);
    const criteria = options.criteria
      ? fillTemplate(options.criteria, dataset.columns, cell)
      : DEFAULT_CRITERIA;
    const sections: Section[] = [
      ['criteria', criteria],
      ['prompt', prompt],
    ];
    if (!options.criteria || spec.referenceColumn !== null) sections.push(['expected', reference]);
    sections.push(['answer', answer]);
    return askForVerdict(options, judgeRequest(options, sections), answer, services);
  },
};
