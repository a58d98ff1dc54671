import { z } from 'zod';
import { badInput, quoted } from '../errors.ts';
import { between, displayName, validate } from '../validation.ts';
import { OPTIONS, type ScorerOptions } from './scorer-options.ts';
import { SCORER_KINDS, type ScorerSpec } from './scorer.ts';
import { SCORERS } from './scorers.ts';

const scorerInput = z.looseObject({
  kind: z.enum(SCORER_KINDS),
  name: displayName.nullish(),
  passAt: between(0, 1).nullish(),
  referenceColumn: z.string().nullish(),
});

type Unfilled<T> = { [K in keyof T]?: T[K] | null };

export type ScorerChoice = Pick<ScorerSpec, 'kind'> &
  Unfilled<Pick<ScorerSpec, 'name' | 'passAt' | 'referenceColumn'>> & {
    [K in keyof ScorerOptions]?: Unfilled<ScorerOptions[K]> | null;
  };

function specOf(input: z.infer<typeof scorerInput>, name: string): ScorerSpec {
  const { kind } = input;
  const { options, defaultPassAt } = SCORERS[kind];
  const stray = Object.keys(OPTIONS).find((key) => key !== options && input[key]);
  if (stray) {
    throw badInput(`The scorer ${quoted(name)} is ${kind}, so it takes no \`${stray}\` options.`);
  }
  return {
    kind,
    name,
    passAt: input.passAt ?? defaultPassAt,
    referenceColumn: input.referenceColumn ?? null,
    ...validate(z.object({ [options]: OPTIONS[options] }), { [options]: input[options] ?? {} }),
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
