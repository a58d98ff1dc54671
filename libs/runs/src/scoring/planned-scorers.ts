import { badInput, quoted } from '#core/errors';
import type { ScorerSpec } from '#core/scorers/scorer';
import { modelsOf, SCORERS } from '#core/scorers/scorers';
import type { ModelCatalogue } from '../planning/model-catalogue.ts';

function withJudgeModel(spec: ScorerSpec, platformJudge: string | null): ScorerSpec {
  if (!spec.judge || modelsOf(spec).length > 0) return spec;
  if (!platformJudge) {
    throw badInput(
      `The judge ${quoted(spec.name)} has no model. Give it \`judge.model\`, or set the platform's judge model.`,
    );
  }
  return { ...spec, judge: { ...spec.judge, model: platformJudge } };
}

/** Scorers as a plan freezes them: each with the version of its rules, and each judge with a model that can judge. */
export async function plannedScorers(
  specs: ScorerSpec[],
  platformJudge: string | null,
  catalogue: ModelCatalogue,
): Promise<ScorerSpec[]> {
  const named = specs.map((spec) => withJudgeModel(spec, platformJudge));
  const judges = named.flatMap(modelsOf);
  const known = judges.length > 0 ? await catalogue.describe(judges) : [];
  const engine = known.find(({ kind }) => kind === 'TESSERACT');
  if (engine) {
    throw badInput(
      `${quoted(engine.spec.name)} is an OCR engine and cannot judge. Give the judge a language model.`,
    );
  }
  return named.map((spec) => ({ ...spec, version: SCORERS[spec.kind].version }));
}
