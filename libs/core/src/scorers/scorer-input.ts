import { z } from 'zod';
import { badInput, quoted } from '../errors.ts';
import { between, displayName, optionalText, validate } from '../validation.ts';
import { resolveScale } from './judge/scale.ts';
import { SCORER_KINDS, type ScorerSpec } from './scorer.ts';
import { SCORERS } from './scorers.ts';

const scorerInput = z.object({
  kind: z.enum(SCORER_KINDS),
  name: displayName.nullish(),
  passAt: between(0, 1).nullish(),
  referenceColumn: z.string().nullish(),
  judge: z
    .object({
      model: optionalText.optional(),
      criteria: optionalText.optional(),
      min: z.number().nullish(),
      max: z.number().nullish(),
    })
    .nullish(),
  match: z.object({ ignoreCase: z.boolean().nullish() }).nullish(),
});

export type ScorerChoice = z.input<typeof scorerInput>;

function specOf(input: z.infer<typeof scorerInput>, name: string): ScorerSpec {
  const { kind, judge, match } = input;
  if (kind === 'JUDGE' ? match : judge) {
    throw badInput(
      `The scorer ${quoted(name)} is ${kind}, so it takes no \`${kind === 'JUDGE' ? 'match' : 'judge'}\` options.`,
    );
  }
  const spec = {
    kind,
    name,
    passAt: input.passAt ?? SCORERS[kind].defaultPassAt,
    referenceColumn: input.referenceColumn ?? null,
  };
  if (kind !== 'JUDGE') return { ...spec, match: { ignoreCase: match?.ignoreCase ?? false } };
  const criteria = judge?.criteria ?? null;
  return {
    ...spec,
    judge: { model: judge?.model ?? null, criteria, ...resolveScale(criteria, judge ?? {}) },
  };
}

/** A caller's scorers with their defaults filled in. None given means one judge. */
export function scorerSpecsOf(choices: readonly ScorerChoice[] | null | undefined): ScorerSpec[] {
  const list = z.array(scorerInput).min(1, 'cannot be empty').max(20, 'can hold at most 20');
  const { scorers } = validate(z.object({ scorers: list }), { scorers: choices ?? [{ kind: 'JUDGE' }] });
  const given = scorers.flatMap((input) => input.name ?? []);
  const repeated = given.find((name, index) => given.indexOf(name) < index);
  if (repeated) throw badInput(`Two scorers are named ${quoted(repeated)}. Rename one.`);

  const taken = new Set(given);
  return scorers.map((input) => {
    let name = input.name ?? input.kind.toLowerCase();
    for (let n = 2; !input.name && taken.has(name); n++) name = `${input.kind.toLowerCase()} ${n}`;
    taken.add(name);
    return specOf(input, name);
  });
}

/** The scorers with every judge's model named, for a plan. */
export function withJudgeModels(specs: ScorerSpec[], platformJudge: string | null): ScorerSpec[] {
  return specs.map((spec) => {
    if (!spec.judge || spec.judge.model) return spec;
    if (!platformJudge) {
      throw badInput(
        `The judge ${quoted(spec.name)} has no model. Give it \`judge.model\`, or set the platform's judge model.`,
      );
    }
    return { ...spec, judge: { ...spec.judge, model: platformJudge } };
  });
}
