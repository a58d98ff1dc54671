import { quotedList } from '../../errors.ts';
import { planned } from '../../plans/run-plan.ts';
import { compareFields, parseExactly } from '../json/fields.ts';
import { noVerdict, type Scorer, verdictOf } from '../scorer.ts';
import { expectedCalls } from './expected-calls.ts';
import { mostOrderedPairs, mostPairs } from './pairing.ts';

const MOST_EXPECTED = 200;

export const toolCalls: Scorer = {
  options: 'toolCalls',
  version: 1,
  defaultPassAt: 1,
  usesReference: () => true,
  score(spec, { reference, steps = [] }) {
    if (steps === null) return noVerdict("An HTTP agent's tool calls cannot be seen.");
    const expected = expectedCalls(reference);
    if (!expected || expected.length > MOST_EXPECTED) {
      return noVerdict(
        `The reference is not a list of up to ${MOST_EXPECTED} calls, such as [{"name": "search", "arguments": {"q": "x"}}].`,
      );
    }
    const { ordered, allowExtraCalls, allowExtraArguments } = planned(spec.toolCalls);
    const made = steps
      .flatMap((step) => step.calls)
      .map((call) => ({ name: call.name, arguments: parseExactly(call.arguments.trim() || '{}') ?? null }));
    const fits = expected.map((wanted) =>
      made.map(
        (call) =>
          call.name === wanted.name &&
          (wanted.arguments === undefined ||
            compareFields(wanted.arguments, call.arguments, allowExtraArguments).differing.length === 0),
      ),
    );
    const matched = (ordered ? mostOrderedPairs : mostPairs)(fits);
    const outOf = allowExtraCalls ? expected.length : Math.max(expected.length, made.length);
    const names = quotedList(made.map(({ name }) => name));
    const reason = `${matched} of ${expected.length} expected calls were made${ordered ? ' in order' : ''}. Called: ${names}.`;
    return {
      ...verdictOf(outOf === 0 ? 1 : matched / outOf, reason),
      metrics: { expectedCalls: expected.length, madeCalls: made.length, matchedCalls: matched },
    };
  },
};
