import { badInput } from '../../errors.ts';

const DEFAULT_SCALE = { min: 0, max: 10 };

const NUMBER = String.raw`-?\d{1,9}(?:\.\d{1,9})?`;

const MARKS = String.raw`(${NUMBER})(?: ?(?:-|–|to) ?(${NUMBER}))?`;
const RANGE = String.raw`(-?[01])(?: \([^()]{1,30}\))? ?(?:-|–|to|and) ?(${NUMBER})`;
const CLAUSE = String.raw`(?:^|[.;,:|(][ \t]|[({])[ \t]{0,8}(?:(?:[-*•]|#{1,6})[ \t]+)?[*"]{0,2}`;
const POINTS = String.raw`(?: points?| stars?)?[*"]{0,2}`;
const GRADING = String.raw`\b(?:score|rate|rating|grade)\b[^.\n]{0,60}?`;

const patterns = (...sources: string[]): RegExp[] => sources.map((source) => new RegExp(source, 'gim'));

/** The ways to say what one score stands for. */
const ANCHORS = patterns(
  // `10: perfect`, `- 7-9 = good`, `Score 0: wrong`, `1 if it is right`
  String.raw`${CLAUSE}(?:score(?: of)? )?${MARKS}${POINTS}(?:[ \t]?:(?!\d)|[ \t]?=(?![ \t]?\d)|[ \t][-–—][ \t](?!\d)| (?:if|otherwise)\b)`,
  // `Give it a score of 5 when it is perfect`
  String.raw`\b(?:give|return|output|assign|score|rate)(?: it)?(?: a)?(?: score of)? ${MARKS}${POINTS} (?:if|when|unless|otherwise)\b`,
  // `Score 10 if it is right and 0 otherwise`, `else 0`
  String.raw`\band ${MARKS} otherwise\b`,
  String.raw`\b(?:else|otherwise)(?: give| score| return)? ${MARKS}(?=\.?$|\. )`,
  // `| 5 | perfect |`
  String.raw`^\| ?${MARKS} {0,20}\|`,
);

/** `on a scale of 1 to 5`, `rate its tone from 0 to 100`, `a 1-5 scale`, `a 5-point scale`, `score it out of 5`. */
const STATED_SCALES = patterns(
  String.raw`\bscale(?: of| from)? ${MARKS}`,
  String.raw`${GRADING}(?:\b(?:from|between) |\()${RANGE}`,
  String.raw`\b(?:score|rate|rating|grade)(?: it| of)? ${RANGE}(?![\d.]* ?(?:[:=]|if|when|for))`,
  String.raw`(?<![\d.])${MARKS}(?:[- ]point)? (?:likert )?scale\b`,
  String.raw`\b(?:score|rate|rating|grade)(?: it| the \w+)? out of ${MARKS}`,
);

function numbersIn(criteria: string | null, ways: RegExp[]): number[] {
  return ways
    .flatMap((way) => [...(criteria ?? '').matchAll(way)])
    .flatMap(([, from, to]) => [Number(from), Number(to ?? from)]);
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
  const marks = numbersIn(criteria, [...ANCHORS, ...STATED_SCALES]);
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
  if (!numbersIn(criteria, ANCHORS).includes(raw)) return null;
  return raw < min ? 0 : 1;
}
