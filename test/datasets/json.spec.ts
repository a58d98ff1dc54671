import * as fc from 'fast-check';
import { jsonRecords, membersOf } from '#formats/tables/json-text';
import { refusal, refusalOf } from '../support/api.ts';
import { awkwardText, readTable, tableOf } from './files.ts';

const ROWS = [
  { ask: 'a', gold: 'b' },
  { gold: 'c', hint: 'd' },
];
const lines = (rows, end = '\n') => rows.map((row) => JSON.stringify(row) + end).join('');

it.each([
  ['JSONL', lines(ROWS)],
  ['JSONL with a BOM, CRLF and blank lines', `\uFEFF\r\n${lines(ROWS, '\r\n \r\n')}`],
  ['an array', JSON.stringify(ROWS)],
  ['an indented array', JSON.stringify(ROWS, null, 2)],
  ['indented objects', ROWS.map((row) => JSON.stringify(row, null, 2)).join('\n')],
  ['an array in an object', JSON.stringify({ version: 1, data: ROWS }, null, 2)],
])('reads %s', async (_, text) => {
  expect(await tableOf(text)).toEqual([
    ['ask', 'gold', 'hint'],
    ['a', 'b', ''],
    ['', 'c', 'd'],
  ]);
});

it('keeps numbers, nested values and the order of keys as they are written', async () => {
  expect(
    await tableOf('{"2": 1.10, "1": 12345678901234567890, "__proto__": {"a": [1.0, true]}, "n": null}'),
  ).toEqual([
    ['2', '1', '__proto__', 'n'],
    ['1.10', '12345678901234567890', '{"a": [1.0, true]}', ''],
  ]);
});

const say = (role, content) => ({ role, content });

it('takes the last user message as the prompt, and an assistant message after it as the expected answer', async () => {
  const earlier = [say('system', 'Be brief.'), say('user', 'Hi'), say('assistant', 'Hello')];
  const { columns, rows } = await readTable(
    lines([
      { messages: [...earlier, say('user', '2+2?'), say('assistant', '4')], topic: 'sums' },
      { messages: [say('user', [{ type: 'text', text: '3+3?' }])], expected: '6' },
    ]),
  );
  expect(columns).toEqual(['prompt', 'expected', 'topic']);
  expect(rows).toEqual([
    [['2+2?', '4', 'sums'], earlier, []],
    [['3+3?', '6'], [], []],
  ]);
});

it.each([
  ['a broken line', '{"a":"1"}\n\n{"a":"2"\n{"a":"3"}\n', /Row 3 .*not valid JSON/],
  ['an unclosed string', '{"a":"1}\n{"a":"2"}\n', /Row 1 .*not valid JSON/],
  ['an array cut short', '[{"a":"1"},', /Row 2 .*cut short/],
  ['a list for each column', '{"prompt":["a","b"],"expected":["c","d"]}', /an object for each row/],
  ['what pandas writes by default', '{"prompt":{"0":"a","1":"b"}}', /orient="records"/],
  ['a repeated key', '{"a":"1","a":"2"}', /Row 1 .*"a" twice/],
  ['braces in a key', '{"a":"1"}\n{"{b}":"2"}', /Row 2 .*brace/],
  ['a row that is no object', '{"a":"1"}\n[1]', /Row 2 .*not an object/],
  [
    'a tool message',
    lines([{ messages: [say('tool', 'x'), say('user', 'y')] }]),
    /Row 1 .*message 1 must have the role/,
  ],
  ['an image', lines([{ messages: [say('user', [{ type: 'image_url' }])] }]), /message 1 must have text/],
  ['no user message', lines([{ messages: [say('assistant', 'x')] }]), /must end with the user's/],
  [
    'two expected answers',
    lines([{ messages: [say('user', 'x'), say('assistant', 'y')], expected: 'z' }]),
    /differs/,
  ],
])('refuses %s, and names the row', async (_, text, cause) => {
  expect(await refusalOf(tableOf(text))).toEqual(refusal('BAD_USER_INPUT', cause));
});

it('refuses deep nesting and an endless line before it has read them whole', async () => {
  expect(await refusalOf(tableOf(`{"a":${'['.repeat(1e6)}`))).toEqual(
    refusal('LIMIT_EXCEEDED', /100 levels/),
  );
  async function* endless() {
    yield '{"a":"';
    for (;;) yield 'x'.repeat(65_536);
  }
  expect(await refusalOf(Array.fromAsync(jsonRecords(endless())))).toEqual(
    refusal('LIMIT_EXCEEDED', /Row 1 .*16 MiB/),
  );
});

it('finds the same values as JSON.parse, wherever the chunks are cut', async () => {
  const object = fc.dictionary(awkwardText(), fc.oneof(awkwardText(), fc.jsonValue({ maxDepth: 3 })), {
    maxKeys: 4,
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(object, { maxLength: 4 }),
      fc.nat(2),
      fc.integer({ min: 1, max: 9 }),
      async (rows, layout, size) => {
        const text = layout === 0 ? lines(rows) : JSON.stringify(rows, null, layout - 1);
        const records = await Array.fromAsync(
          jsonRecords(text.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? []),
        );
        const members = records.map((record) =>
          membersOf(record.text).map(([key, json]) => [key, JSON.parse(json)]),
        );
        expect(JSON.stringify(members)).toBe(JSON.stringify(rows.map((row) => Object.entries(row))));
      },
    ),
    { seed: 4, numRuns: 300 },
  );
});

it('reads or refuses a file with any damage, and never fails', async () => {
  const text = JSON.stringify(
    [{ a: 'x"y', b: [1, { c: null }] }, { messages: [say('user', 'Hi')] }],
    null,
    1,
  );
  await fc.assert(
    fc.asyncProperty(fc.nat(text.length), fc.nat(6), awkwardText(), async (at, cut, added) => {
      const damaged = text.slice(0, at) + added + text.slice(at + cut);
      const outcome = await tableOf(damaged, {}, 'a.json').then(
        () => 'read',
        (error) => error.code ?? error,
      );
      expect(['read', 'BAD_USER_INPUT']).toContain(outcome);
    }),
    { seed: 5, numRuns: 200 },
  );
});
