import type { NamedShape } from '../../datasets/dataset.ts';
import { quotedList } from '../../errors.ts';
import { planned } from '../../plans/run-plan.ts';
import {
  type HeavyTasks,
  noVerdict,
  type Scorer,
  type ScorerSpec,
  type Verdict,
  verdictOf,
} from '../scorer.ts';
import { unfenced } from '../text.ts';
import { compareFields, parseExactly } from './fields.ts';
import type { SchemaCheck } from './json-schema.ts';

/** Up to this many characters, the work takes less time than handing it to a thread. */
const INLINE_LENGTH = 4000;

/** The text's one code block, whatever is said around it, else all of it. */
function jsonIn(text: string): string {
  const pieces = text.split(/^[ \t]*```[\w-]*[ \t]*$/m, 4);
  return pieces.length === 3 ? (pieces[1] ?? '') : unfenced(text);
}

export function compareJson(input: HeavyTasks['json'], violationOf?: SchemaCheck): Verdict {
  const wanted = input.reference === null ? null : parseExactly(jsonIn(input.reference));
  if (wanted === undefined) {
    return noVerdict('The reference is not JSON. To check only the form, set `json.compareFields` to false.');
  }
  const text = jsonIn(input.answer);
  const given = parseExactly(text);
  if (given === undefined) return { ...verdictOf(0, 'The answer is not JSON.'), metrics: { valid: 0 } };
  const violation = violationOf?.(JSON.parse(text));
  if (violation) {
    return { ...verdictOf(0, `It breaks the schema: ${violation.slice(0, 500)}.`), metrics: { valid: 0 } };
  }
  if (input.reference === null) return { ...verdictOf(1, 'The answer is valid.'), metrics: { valid: 1 } };

  const { total, differing } = compareFields(wanted, given, input.allowExtraFields);
  const right = total - differing.length;
  const wrong = differing.length > 0 ? ` Wrong, missing or extra: ${quotedList(differing)}.` : '';
  return { ...verdictOf(right / total, `${right} of ${total} fields match.${wrong}`), metrics: { valid: 1 } };
}

function usesReference({ json: options, referenceColumn }: ScorerSpec, dataset: NamedShape): boolean {
  return options?.compareFields ?? (!options?.schema || (referenceColumn ?? dataset.expectedColumn) !== null);
}

export const json: Scorer = {
  options: 'json',
  version: 1,
  defaultPassAt: 1,
  usesReference,
  score(spec, { answer, reference, dataset }, services) {
    const { schema, allowExtraFields } = planned(spec.json);
    const input = {
      schema,
      allowExtraFields,
      answer,
      reference: usesReference(spec, dataset) ? reference : null,
    };
    return schema === null && answer.length + reference.length <= INLINE_LENGTH
      ? compareJson(input)
      : services.offload({ name: 'json', input });
  },
};
