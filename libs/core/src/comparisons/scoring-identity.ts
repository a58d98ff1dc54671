import { isDeepStrictEqual } from 'node:util';
import type { ModelSpec } from '../models/model.ts';
import { planned, type RunPlan } from '../plans/run-plan.ts';
import { modelsOf } from '../scorers/scorers.ts';

/** All that decides what one scorer makes of an answer. Its name is no part of that. */
export interface ScorerIdentity {
  kind: string;
  options: unknown;
  judges: unknown[];
}

/** Leaves out what is not set, so that an option which a later release adds is no difference. */
function given(value: object): unknown {
  return JSON.parse(JSON.stringify(value, (_key, item: unknown) => item ?? undefined));
}

/** The settings that shape a model's replies. Its price is not among them. */
export function settingsOf(model: ModelSpec, seesAttachments = true): unknown {
  const { name, modelId, temperature, maxOutputTokens, reasoningEffort, vision, pdfDelivery } = model;
  // Images are sent unless the model is known to be blind.
  const sight = seesAttachments ? { blind: vision === false, pdfDelivery } : {};
  return given({ name, modelId, temperature, maxOutputTokens, reasoningEffort, ...sight });
}

export function scoringOf(plan: RunPlan): ScorerIdentity[] {
  return plan.scorers.map((spec) => ({
    kind: spec.kind,
    options: given({ ...spec, name: null, kind: null }),
    judges: modelsOf(spec).map((model) =>
      settingsOf(planned(plan.models[model]), spec.judge?.seesAttachments === true),
    ),
  }));
}

/** Why two runs' scores cannot be compared, or null where they can. */
export function scoringDifference(baseline: ScorerIdentity[], run: ScorerIdentity[]): string | null {
  const differ = (part: keyof ScorerIdentity): boolean =>
    !isDeepStrictEqual(
      baseline.map((scorer) => scorer[part]),
      run.map((scorer) => scorer[part]),
    );
  const kinds = (scorers: ScorerIdentity[]): string => scorers.map(({ kind }) => kind).join(', ');
  if (differ('kind'))
    return `The scorers differ: ${kinds(baseline)} in the baseline, ${kinds(run)} in the run.`;
  if (differ('judges')) return "The scorers differ: the judge's model or its settings changed.";
  return differ('options')
    ? 'The scorers differ: their options, criteria, pass marks or versions changed.'
    : null;
}
