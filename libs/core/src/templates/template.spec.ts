import * as fc from 'fast-check';
import { checkTemplate, fillTemplate } from './template.ts';

const columns = ['ask', 'gold', 'Best Answer', 'Size (cm)'];
const fill = (template, cells) => fillTemplate(template, columns, (column) => cells[column]);
const check = (template) =>
  checkTemplate('It', template, { name: 'D', columns, promptColumn: null, expectedColumn: null });

it.each([
  ['Reply like {"city":"x"}. {ask}', 'Reply like {"city":"x"}. Hi'],
  ['Say {ask', 'Say {ask'],
  ['{"a":{"b":{ask}}}', '{"a":{"b":Hi}}'],
  ['{ask} {{ask}} {{other}} {} {1}', 'Hi {ask} {other} {} {1}'],
  ['{Best Answer}', '$& $1'],
])('accepts %s and fills it as %s', (template, filled) => {
  check(template);
  expect(fill(template, { ask: 'Hi', 'Best Answer': '$& $1' })).toBe(filled);
});

it.each([
  ['{aks}', /Did you mean "ask"/],
  ['{best answer}', /Did you mean "Best Answer"/],
  ['{size (cm)}', /Did you mean "Size \(cm\)"/],
  ['{{best_answer}}', /write "\{Best Answer\}"/],
  ['{ ask }', /Did you mean "ask"/],
  ['{{ ask }}', /write "\{ask\}"/],
])('refuses %s', (template, cause) => {
  expect(() => check(template)).toThrow(cause);
});

it('never reads a value as a template', async () => {
  const value = fc.string({ unit: fc.constantFrom('{', '}', 'gold', '{gold}', '{{gold}}', '{#', '$&', ' ') });
  await fc.assert(
    fc.property(value, (ask) => fill('Q: {ask}', { ask, gold: 'plum' }) === `Q: ${ask}`),
    { seed: 1 },
  );
});
