import { isDeepStrictEqual } from 'node:util';
import { scoringOf, settingsOf } from '../comparisons/scoring-identity.ts';
import { quoted } from '../errors.ts';
import { answeringModel, type RunPlan } from '../plans/run-plan.ts';

export type ChangeKind = 'DATASET' | 'CANDIDATES' | 'AGENT' | 'MODEL' | 'PROMPT' | 'TRIALS' | 'SCORERS';

/** Something besides chance that could have moved the scores between two runs. */
export interface Change {
  kind: ChangeKind;
  description: string;
}

function datasetChanges(before: RunPlan, after: RunPlan): string[] {
  const removed = before.datasets.filter(({ id }) => !after.datasets.some((other) => other.id === id));
  return [
    ...removed.map(({ name }) => `The dataset ${quoted(name)} was removed.`),
    ...after.datasets.flatMap(({ id, name, version }) => {
      const was = before.datasets.find((other) => other.id === id)?.version;
      if (was === undefined) return `The dataset ${quoted(name)} was added.`;
      return was === version ? [] : `The dataset ${quoted(name)} went from version ${was} to ${version}.`;
    }),
  ];
}

function candidateChanges(before: RunPlan, after: RunPlan): string[] {
  const only = (plan: RunPlan, other: RunPlan): string[] =>
    plan.candidates.flatMap(({ label }) => (other.candidates.some((c) => c.label === label) ? [] : label));
  return [
    ...only(before, after).map((label) => `The candidate ${quoted(label)} was removed.`),
    ...only(after, before).map((label) => `The candidate ${quoted(label)} was added.`),
  ];
}

function agentChanges(before: RunPlan, after: RunPlan): string[] {
  return after.candidates.flatMap(({ agent }) => {
    const was = before.candidates.find((other) => other.agent?.id === agent?.id)?.agent;
    return agent && was && !isDeepStrictEqual(was, agent)
      ? `The agent ${quoted(agent.name)} was edited.`
      : [];
  });
}

function modelChanges(before: RunPlan, after: RunPlan): string[] {
  return after.candidates.flatMap(({ model }) => {
    if (model === null || !before.candidates.some((other) => other.model === model)) return [];
    const [was, is] = [before, after].map((plan) => settingsOf(answeringModel(plan, model)));
    return isDeepStrictEqual(was, is) ? [] : `The settings of ${quoted(model)} changed.`;
  });
}

export function changesBetween(before: RunPlan, after: RunPlan): Change[] {
  const ifChanged = (read: (plan: RunPlan) => unknown, description: string): string[] =>
    isDeepStrictEqual(read(before), read(after)) ? [] : [description];
  const byKind: [ChangeKind, string[]][] = [
    ['DATASET', datasetChanges(before, after)],
    ['CANDIDATES', candidateChanges(before, after)],
    ['AGENT', agentChanges(before, after)],
    ['MODEL', modelChanges(before, after)],
    ['PROMPT', ifChanged((plan) => plan.promptTemplate, 'The prompt template changed.')],
    ['PROMPT', ifChanged((plan) => plan.systemPrompt, 'The system prompt changed.')],
    ['TRIALS', ifChanged((plan) => plan.trials, `Trials went from ${before.trials} to ${after.trials}.`)],
    ['SCORERS', ifChanged(scoringOf, 'The scorers or their judges changed.')],
  ];
  return byKind.flatMap(([kind, all]) => [...new Set(all)].map((description) => ({ kind, description })));
}
