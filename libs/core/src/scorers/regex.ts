import { messageOf, quoted } from '../errors.ts';
import { planned } from '../plans/run-plan.ts';
import { type HeavyTasks, noVerdict, type Scorer, type Verdict, verdictOf } from './scorer.ts';
import { tidy } from './text.ts';

/** Unicode mode makes `\p{L}` and `.` right, but refuses escapes such as `\-` that other languages allow. */
export function compilePattern(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, `${flags}u`);
  } catch (error) {
    // Outside that mode these would silently be plain letters.
    if (/(?<!\\)(?:\\\\)*\\(?:[AZz]|[pPu]\{)/.test(pattern)) throw error;
    return new RegExp(pattern, flags);
  }
}

export function matchPattern({ pattern, flags, answer }: HeavyTasks['regex']): Verdict {
  let compiled: RegExp;
  try {
    compiled = compilePattern(pattern.normalize('NFC'), flags);
  } catch (error) {
    return noVerdict(`The reference is not a regular expression: ${messageOf(error).slice(-200)}.`);
  }
  const match = compiled.exec(tidy(answer));
  return verdictOf(match !== null, match ? `It matches at ${quoted(match[0])}.` : 'It does not match.');
}

export const regex: Scorer = {
  options: 'regex',
  version: 1,
  defaultPassAt: 1,
  usesReference: (spec) => !spec.regex?.pattern,
  score(spec, { answer, reference }, services) {
    const { pattern, flags } = planned(spec.regex);
    return services.offload({ name: 'regex', input: { pattern: pattern ?? tidy(reference), flags, answer } });
  },
};
