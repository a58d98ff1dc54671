import { z } from 'zod';
import { messageOf } from '../errors.ts';
import { optionalText } from '../validation.ts';
import { compileSchema } from './json/json-schema.ts';
import { resolveScale } from './judge/scale.ts';
import { compilePattern } from './regex.ts';
import { PROFILE_NAMES } from './transcription/profiles.ts';

const or = <T, D>(schema: z.ZodType<T>, fallback: D): z.ZodType<NonNullable<T> | D> =>
  schema.nullish().transform((value) => value ?? fallback);

const flag = or(z.boolean(), false);
const text = or(optionalText, null);
const tolerance = or(z.number().min(0, 'cannot be negative'), 0);

function mustCompile(what: string, compile: () => unknown, context: z.RefinementCtx, field: string): void {
  try {
    compile();
  } catch (error) {
    context.addIssue({ code: 'custom', path: [field], message: `is not ${what}: ${messageOf(error)}` });
  }
}

const panel = z
  .array(z.string())
  .min(2, 'needs two models or more; give a single one as `model`')
  .max(9, 'can hold at most 9 models')
  .refine((models) => new Set(models).size === models.length, 'names a model twice');

/** Each kind's options, which fill in their own defaults. */
export const OPTIONS = {
  judge: z
    .object({
      /** Null, with no panel, means the platform's judge model. A plan always names one or the other. */
      model: text,
      panel: or(panel, null),
      criteria: text,
      min: z.number().nullish(),
      max: z.number().nullish(),
      seesAttachments: flag,
      seesTranscript: flag,
    })
    .refine((judge) => !(judge.model && judge.panel), 'takes `model` or `panel`, not both')
    .transform((judge) => ({ ...judge, ...resolveScale(judge.criteria, judge) })),
  match: z.object({ ignoreCase: flag }),
  regex: z
    .object({
      pattern: text,
      flags: or(z.string().regex(/^(?!.*(.).*\1)[ims]*$/, 'can hold only i, m and s, once each'), ''),
    })
    .superRefine(({ pattern }, context) =>
      mustCompile('a regular expression', () => compilePattern(pattern ?? '', ''), context, 'pattern'),
    ),
  number: z.object({ tolerance, relativeTolerance: tolerance }),
  json: z
    .object({ schema: text, compareFields: or(z.boolean(), null), allowExtraFields: flag })
    .superRefine(({ schema }, context) =>
      mustCompile('a JSON Schema', () => schema && compileSchema(schema), context, 'schema'),
    ),
  transcription: z.object({ profile: or(z.enum(PROFILE_NAMES), 'STANDARD' as const) }),
  toolCalls: z.object({ ordered: flag, allowExtraCalls: flag, allowExtraArguments: flag }),
};

export type ScorerOptions = { [K in keyof typeof OPTIONS]: z.output<(typeof OPTIONS)[K]> };

export type JudgeOptions = ScorerOptions['judge'];
