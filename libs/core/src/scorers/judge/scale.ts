import { badInput } from '../../errors.ts';

const DEFAULT_SCALE = { min: 0, max: 10 };

const NUMBER = String.raw`-?\d+(?:\.\d+)?`;

/** `10: perfect`, `- 7-9 = good` or `Score 0: wrong`, at the start of a line or a clause. */
const ANCHOR = new RegExp(
  String.raw`(?:^|[.;,:|(][ \t]|\()[ \t]{0,8}(?:[-*•][ \t]+)?\*{0,2}(?:score[ \t]+)?` +
    String.raw`(${NUMBER})(?:[ \t]?(?:-|–|to)[ \t]?(${NUMBER}))?\*{0,2}(?:[ \t]?:(?!\d)|[ \t]?=(?![ \t]?\d)|[ \t][-–—][ \t](?!\d))`,
  'gim',
);

/** `on a scale of 1 to 5`, `score from 0 to 100`. */
const STATED_SCALE = new RegExp(
  String.raw`\b(?:scale(?: of| from)?|(?:score|rate|grade)(?: it| the answer)? (?:from|between)) (${NUMBER}) ?(?:-|–|to|and) ?(${NUMBER})`,
  'gi',
);

function numbersIn(criteria: string | null, pattern: RegExp): number[] {
  return [...(criteria ?? '').matchAll(pattern)].flatMap(([, from, to]) => [
    Number(from),
    Number(to ?? from),
  ]);
}

/** The scale that was given, else the default one, unless the criteria are plainly written for another. */
export function resolveScale(
  criteria: string | null,
  given: { min?: number | null; max?: number | null },
): { min: number; max: number } {
  const min = given.min ?? DEFAULT_SCALE.min;
  const max = given.max ?? DEFAULT_SCALE.max;
  if (min >= max)
    throw badInput(`The judge's scale runs from ${min} to ${max}. \`min\` must be below \`max\`.`);
  const marks = [...numbersIn(criteria, ANCHOR), ...numbersIn(criteria, STATED_SCALE)];
  const top = marks.reduce((highest, mark) => Math.max(highest, mark), min);
  if (typeof given.max !== 'number' && top > min && top !== max) {
    throw badInput(
      `The criteria's top score is ${top}, but the judge's scale is ${min} to ${max} by default. ` +
        'Give the scale as `judge.min` and `judge.max`.',
    );
  }
  return { min, max };
}

/**
 * A raw score as a share of the scale. One off the scale is no verdict, unless the criteria ask for that very
 * number. They are read unfilled, so that no entry's text can add an anchor.
 */
export function normalise(
  raw: number,
  { min, max, criteria }: { min: number; max: number; criteria: string | null },
): number | null {
  if (raw >= min && raw <= max) return (raw - min) / (max - min);
  if (!numbersIn(criteria, ANCHOR).includes(raw)) return null;
  return raw < min ? 0 : 1;
}
