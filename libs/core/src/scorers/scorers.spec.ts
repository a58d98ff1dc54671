import * as fc from 'fast-check';
import { hiddenColumns } from '../plans/check-plan.ts';
import { prepareTask } from './heavy-tasks.ts';
import { scorerSpecsOf } from './scorer-input.ts';
import { SCORER_KINDS } from './scorer.ts';
import { checkScorer, scoreAnswer } from './scorers.ts';

const dataset = { name: 'D', columns: ['ask', 'gold', 'more'], promptColumn: 'ask', expectedColumn: 'gold' };
const services: any = { offload: async (task) => prepareTask(task)() };
const specOf = (choice) => scorerSpecsOf([choice])[0]!;
const FENCE = '```';

const score = (choice, answer, reference, rest = {}) =>
  scoreAnswer(specOf(choice), { prompt: '', answer, dataset, cell: () => reference, ...rest }, services);
const valueOf = async (choice, answer, reference, rest = {}) =>
  (await score(choice, answer, reference, rest)).value;

describe('every scorer', () => {
  it.each(SCORER_KINDS)(
    '%s needs a reference by default, and gives no score for an empty one',
    async (kind) => {
      expect(() => checkScorer(specOf({ kind }), { ...dataset, expectedColumn: null })).toThrow(
        /"ask", "gold", "more"/,
      );
      expect(await score({ kind }, 'x', ' ')).toMatchObject({ value: null, passed: null });
    },
  );

  it('gives a value from 0 to 1, or none, for any two texts', async () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.json(),
      fc.string({ unit: fc.constantFrom(...'019,.-/ e*|#\n') }),
    );
    const kind = fc.constantFrom(...SCORER_KINDS.slice(1));
    await fc.assert(
      fc.asyncProperty(kind, text, text, async (chosen, answer, reference) => {
        const value = await valueOf({ kind: chosen }, answer, reference);
        return value === null || (value >= 0 && value <= 1);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  it('hides only the expected column and those that are compared with', () => {
    const hidden = (choice) => new Set(hiddenColumns({ scorers: [specOf(choice)] }, dataset));
    expect(hidden({ kind: 'EXACT', referenceColumn: 'more' })).toEqual(new Set(['gold', 'more']));
    expect(hidden({ kind: 'REGEX', referenceColumn: 'more', regex: { pattern: 'x' } })).toEqual(
      new Set(['gold']),
    );
    expect(hidden({ kind: 'JUDGE', judge: { criteria: 'Does it answer {ask}?' } })).toEqual(
      new Set(['gold']),
    );
  });

  it.each([
    [{ kind: 'EXACT', number: { tolerance: 1 } }, /takes no `number`/],
    [{ kind: 'NUMBER', number: { tolerance: -1 } }, /cannot be negative/],
    [{ kind: 'REGEX', regex: { pattern: '(' } }, /`regex.pattern` is not a regular expression/],
    [{ kind: 'REGEX', regex: { pattern: String.raw`\Ayes\Z` } }, /not a regular expression/],
    [{ kind: 'REGEX', regex: { flags: 'g' } }, /only i, m and s/],
    [{ kind: 'JSON', json: { schema: '{"requierd":["a"]}' } }, /unknown keyword: "requierd"/],
    [{ kind: 'JSON', json: { schema: '{"$async":true}' } }, /not supported/],
    [{ kind: 'JSON', json: { schema: '{"$ref":"https://example.com/s.json"}' } }, /can't resolve/],
    [{ kind: 'JSON', json: { schema: 'null' } }, /must be an object/],
    [{ kind: 'JUDGE', judge: { panel: ['p/a'] } }, /two models or more/],
    [{ kind: 'JUDGE', judge: { panel: ['p/a', 'p/a'] } }, /twice/],
    [{ kind: 'JUDGE', judge: { model: 'p/a', panel: ['p/a', 'p/b'] } }, /not both/],
  ])('refuses %j', (choice, message) => {
    expect(() => specOf(choice)).toThrow(message);
  });

  it('gives no score in a run that began under other rules', async () => {
    const spec = { ...specOf({ kind: 'TRANSCRIPTION' }), version: 0 };
    expect(
      await scoreAnswer(spec, { prompt: '', answer: 'x', dataset, cell: () => 'x' }, services),
    ).toMatchObject({
      value: null,
      reason: expect.stringMatching(/Rescore/),
    });
  });

  it('takes its own filled-in spec as input, unchanged', () => {
    const specs = scorerSpecsOf(SCORER_KINDS.map((kind) => ({ kind })));
    expect(scorerSpecsOf(specs)).toEqual(specs);
  });
});

describe('NUMBER', () => {
  it.each([
    ['She makes 9 * 2 = $<<9*2=18>>18 a day.\n#### 18', 18],
    ['The answer is 18.', 18],
    ['**$1,234,567.50**', 1_234_567.5],
    ['1\u202f234,5 €', 1234.5],
    ['12 000 francs', 12_000],
    ["CHF 1'000", 1000],
    ['1.234.567,8', 1_234_567.8],
    ['₹1,00,000', 100_000],
    ['1,5', 1.5],
    ['0,125', 0.125],
    ['1,2,3', 3],
    ['10, 200', 200],
    ['#### -10', -10],
    ['a loss of −$3', -3],
    ['$-3', -3],
    ['pages 16-3', 3],
    ['16 - 3', 3],
    ['Answer:\n- 7', 7],
    ['.5', 0.5],
    ['So...5', 5],
    ['3/4', 0.75],
    ['2 1/2 cups', 2.5],
    ['on 1/2/2020', 2020],
    ['25%', 25],
    ['6.02e23', 6.02e23],
    ['3 × 10^{-2}', 0.03],
    ['18 m^2', 18],
    ['18 m2 of CO2', 18],
    ['USD18', 18],
    ['答案是１８。', 18],
    [String.raw`\boxed{1{,}000} over 5 days`, 1000],
    [String.raw`\boxed{-\frac{1}{2}}`, -0.5],
    ['#### 3. Sum\nIt is 9', 9],
    ['007', 7],
    ['2½ cups', 2.5],
    ['about -¾', -0.75],
    ['الجواب ١٨٫٥', 18.5],
    ['উত্তর ১৮', 18],
    ['3 × 10⁻²', 0.03],
    ['**$1.45 million**', 1_450_000],
    ['1.45 million', 1.45],
  ])('reads %j as %d', async (answer, value) => {
    expect(await valueOf({ kind: 'NUMBER' }, answer, String(value))).toBe(1);
    expect(await valueOf({ kind: 'NUMBER' }, answer, String(-value))).toBe(0);
  });

  it.each([
    [{}, '9007199254740993', '9007199254740992', 0],
    [{}, '18.0', '18', 1],
    [{}, '2 billion', '2 million', 0],
    [{}, '2,000 million', '2 billion', 1],
    [{}, '18.001', '18', 0],
    [{}, 'I do not know', '18', 0],
    [{}, '18', 'eighteen', null],
    [{ tolerance: 0.1 }, '1.1', '1', 1],
    [{ tolerance: 0.1 }, '1.11', '1', 0],
    [{ relativeTolerance: 0.01 }, '-990', '-1000', 1],
    [{ relativeTolerance: 0.01 }, '-989', '-1000', 0],
  ])('with %j, scores %j against %j as %j', async (number, answer, reference, value) => {
    expect(await valueOf({ kind: 'NUMBER', number }, answer, reference)).toBe(value);
  });

  it('reads any amount as English, French, German and Indian write it', async () => {
    const locale = fc.constantFrom('en-US', 'fr-FR', 'de-DE', 'de-CH', 'en-IN');
    await fc.assert(
      fc.asyncProperty(fc.integer(), locale, async (cents, chosen) => {
        const written = (cents / 100).toLocaleString(chosen, { minimumFractionDigits: 2 });
        expect(await valueOf({ kind: 'NUMBER' }, `After 3 steps: ${written}.`, String(cents / 100))).toBe(1);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('REGEX', () => {
  it.each([
    [{}, '42\r\n', String.raw`^\d+$`, 1],
    [{}, 'It is 42', String.raw`^\d+$`, 0],
    [{}, 'é', String.raw`^\p{L}$`, 1],
    [{}, 'a-b', String.raw`a\-b`, 1],
    [{}, 'x', '(', null],
    [{ pattern: '^yes', flags: 'im' }, 'Well,\nYES', '', 1],
  ])('with %j, scores %j against %j as %j', async (regex, answer, reference, value) => {
    expect(await valueOf({ kind: 'REGEX', regex }, answer, reference)).toBe(value);
  });
});

describe('JSON', () => {
  const schema =
    '{"type":"object","required":["a"],"properties":{"a":{"type":"integer"},"m":{"format":"email"}}}';

  it.each([
    [{}, `${FENCE}json\n{"b":[1,2], "a":1.0}\n${FENCE}`, '{"a":1,"b":[1,2]}', 1],
    [{}, '{"a":1,"b":[2,1]}', '{"a":1,"b":[1,2]}', 1 / 3],
    [{}, '{"a":"1"}', '{"a":1}', 0],
    [{}, '{"a":{"b":1}}', '{"a.b":1}', 0],
    [{}, '{"0":1}', '[1]', 0],
    [{}, '{"id":9007199254740993}', '{"id":9007199254740992}', 0],
    [{}, '{"a":1,"z":2}', '{"a":1}', 0.5],
    [{ allowExtraFields: true }, '{"a":[{"x":1,"y":2}],"z":2}', '{"a":[{"x":1}]}', 1],
    [{}, 'null', 'null', 1],
    [{}, `Here it is:\r\n${FENCE}json\r\n{"a":1}\r\n${FENCE}\r\nAnything else?`, '{"a":1}', 1],
    [{}, `${FENCE}\n{"a":1}\n${FENCE}\nor\n${FENCE}\n{"a":2}\n${FENCE}`, '{"a":1}', 0],
    [{}, `${FENCE}json {"a":1}${FENCE}`, '{"a":1}', 1],
    [{}, '{a:1}', '{"a":1}', 0],
    [{}, '{}', 'not JSON', null],
    [{ compareFields: false }, '[]', '', 1],
    [{ schema }, '{"a":2}', '{"a":1}', 0],
    [{ schema }, '{"a":"x"}', '{"a":"x"}', 0],
    [{ schema, compareFields: false }, '{"a":2}', '', 1],
    [{ schema, compareFields: false }, '{"a":2,"m":"nobody"}', '', 0],
    [
      { schema: '{"$schema":"http://json-schema.org/draft-07/schema#","items":[{"const":1}]}' },
      '[1]',
      '[1]',
      1,
    ],
  ])('with %j, scores %j against %j as %j', async (json, answer, reference, value) => {
    expect(await valueOf({ kind: 'JSON', json }, answer, reference)).toBe(value);
  });

  it('checks only the schema where the dataset has no expected column', async () => {
    const bare = { ...dataset, expectedColumn: null };
    expect(await valueOf({ kind: 'JSON', json: { schema } }, '{"a":2}', '', { dataset: bare })).toBe(1);
  });

  it('names the fields that differ', async () => {
    const { reason } = await score({ kind: 'JSON' }, '{"a":{"b":[1,3]}}', '{"a":{"b":[1,2]},"c":0}');
    expect(reason).toBe('1 of 3 fields match. Wrong, missing or extra: "$.a.b[1]", "$.c".');
  });
});

describe('TOOL_CALLS', () => {
  const call = (name, input) => ({ name, arguments: input, result: '', isError: false });
  const steps = [
    { text: '', calls: [call('find', '{"q":"x","top":3}'), call('find', '{"q":"y"}')] },
    { text: '', calls: [call('send', '')] },
  ];

  it.each([
    [{}, 'send, find, find', 1],
    [{ ordered: true }, 'send, find, find', 2 / 3],
    [{}, '["find", {"name":"find","arguments":{"top":3,"q":"x"}}, {"name":"send","arguments":{}}]', 1],
    [{}, 'send', 1 / 3],
    [{ allowExtraCalls: true }, 'send', 1],
    [{ allowExtraCalls: true }, '{"name":"find","arguments":{"q":"x"}}', 0],
    [{ allowExtraCalls: true, allowExtraArguments: true }, '{"name":"find","arguments":{"q":"x"}}', 1],
    [
      { allowExtraCalls: true },
      String.raw`[{"type":"function","function":{"name":"find","arguments":"{\"q\":\"y\"}"}}]`,
      1,
    ],
    [{}, '[]', 0],
    [{}, 'It should search.', null],
    [{}, '{"name":"find","params":{"q":"z"}}', null],
  ])('with %j, scores against %j as %j', async (toolCalls, reference, value) => {
    expect(await valueOf({ kind: 'TOOL_CALLS', toolCalls }, '', reference, { steps })).toBe(value);
  });

  it('passes no call where none is expected, and gives no score where calls cannot be seen', async () => {
    expect(await valueOf({ kind: 'TOOL_CALLS' }, '', '[]')).toBe(1);
    expect(await valueOf({ kind: 'TOOL_CALLS' }, '', 'None')).toBe(1);
    expect(await valueOf({ kind: 'TOOL_CALLS' }, '', '[]', { steps: null })).toBeNull();
  });
});
