import * as fc from 'fast-check';
import { checkAgentAgainst } from '../plans/check-plan.ts';
import { fillBody } from './body-template.ts';
import { readAnswer } from './read-answer.ts';
import { resolveTargets, withoutSecrets } from './targets.ts';

const dataset = { name: 'D', columns: ['ask', 'gold'], promptColumn: 'ask', expectedColumn: 'gold' };
const entry = (ask, rest = {}) => ({ cells: [ask, 'plum'], attachmentIds: [], turns: [], ...rest });

describe('a body template', () => {
  it('carries any text as text, filled once', async () => {
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('{gold}', '", "x": "', '$&', '\\'));
    await fc.assert(
      fc.asyncProperty(text, text, async (ask, prompt) => {
        const body = fillBody(
          '{"q":["Q: {prompt}"],"raw":"{ask}","n":1}',
          { system: null, prompt },
          dataset,
          entry(ask),
        );
        expect(JSON.parse(body)).toEqual({ q: [`Q: ${prompt}`], raw: ask, n: 1 });
      }),
      { seed: 1 },
    );
  });

  it('keeps long numbers, and sends a conversation as a list', () => {
    const turns = [{ role: 'assistant', content: 'Hello' }];
    expect(
      fillBody(
        '{"id":9007199254740993,"m":"{messages}"}',
        { system: 'S', prompt: 'P' },
        dataset,
        entry('', { turns }),
      ),
    ).toBe(
      '{"id":9007199254740993,"m":[{"role":"system","content":"S"},{"role":"assistant","content":"Hello"},{"role":"user","content":"P"}]}',
    );
  });

  it.each([{ attachmentIds: ['a'] }, { turns: [{ role: 'user', content: 'Hi' }] }])(
    'never drops %j',
    (rest) => {
      expect(() => fillBody('"{prompt}"', { system: null, prompt: '' }, dataset, entry('', rest))).toThrow(
        expect.objectContaining({ kind: 'unsupported' }),
      );
    },
  );

  it.each([
    ['{"q":"{prompt}","hint":"{gold}"}', /no candidate may see/],
    [String.raw`{"q":"\u007bgold\u007d"}`, /no candidate may see/],
    ['{"{gold}":"{prompt}"}', /no candidate may see/],
    ['{"q":"{promt}"}', /Did you mean "prompt"/],
    ['{"q":"{{prompt}}"}', /Double braces/],
    ['{"q":"prompt"}', /no placeholder/],
  ])('is refused as %s', (bodyTemplate, message) => {
    const agent: any = { name: 'A', systemPrompt: null, endpoint: { bodyTemplate } };
    expect(() => checkAgentAgainst(agent, dataset, ['gold'])).toThrow(message);
  });
});

describe("an HTTP agent's answer", () => {
  it.each([
    ['{"a":[{"b/c":{"~":"yes"}}]}', '/a/0/b~1c/~0', 'yes'],
    ['{"n":9007199254740993}', '/n', '9007199254740993'],
    ['{"o":{"x":1.50,"y":false}}', '/o', '{"x":1.50,"y":false}'],
    ['{"a":""}', '/a', ''],
    ['plain words', '', 'plain words'],
  ])('in %s at %j is %j', (reply, pointer, answer) => {
    expect(readAnswer(reply, pointer)).toBe(answer);
  });

  it.each([
    ['{"a":null}', '/a'],
    ['{"a":1}', '/constructor'],
    ['[1]', '/length'],
    ['<html>', '/a'],
  ])('in %s at %j is a failure, not an empty answer', (reply, pointer) => {
    expect(() => readAnswer(reply, pointer)).toThrow(expect.objectContaining({ kind: 'item' }));
  });
});

describe('secrets', () => {
  const url = 'https://a.example/x?key=query%2Bcanary';
  const { targets, connections } = resolveTargets(
    [{ url, headers: [{ name: 'Authorization', value: 'Bearer head/canary' }] }],
    {},
  );

  it('are left out of what is shown, and stay when that is saved again', () => {
    expect(targets).toEqual([
      { connectionId: expect.any(String), url: 'https://a.example/x?…', headerNames: ['authorization'] },
    ]);
    for (const same of [url, 'https://a.example/x?…'])
      expect(resolveTargets([{ url: same }], connections)).toEqual({ targets, connections });
  });

  it('never follow a changed URL', () => {
    expect(() => resolveTargets([{ url: 'https://b.example/x' }], connections)).toThrow(
      /never sent to a changed/,
    );
    expect(() => resolveTargets([{ url: 'https://b.example/x?…', headers: [] }], connections)).toThrow(
      /whole URL/,
    );
    const moved = resolveTargets([{ url: 'https://b.example/x', headers: [] }], connections);
    expect(JSON.stringify(moved)).not.toMatch(new RegExp(`canary|${targets[0]!.connectionId}`));
  });

  it('do not include a header that only names a format', () => {
    const headers = { 'content-type': 'application/json' };
    expect(withoutSecrets('Send application/json', { url, headers }, 'reply')).toBe('Send application/json');
  });

  it('are scrubbed however they are echoed', () => {
    const echoed = String.raw`Bearer head/canary, head/canary, head\/canary, head%2Fcanary, query+canary, query%2Bcanary`;
    expect(withoutSecrets(echoed, Object.values(connections)[0]!, 'reply')).not.toContain('canary');
  });
});
