import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { suiteOf } from './suite.ts';

const folder = mkdtempSync(join(tmpdir(), 'assay-suite-'));
writeFileSync(join(folder, 'cases.csv'), 'prompt\nHi\n');
afterAll(() => rmSync(folder, { recursive: true }));

function read(content, options = {}) {
  writeFileSync(join(folder, 'suite.yaml'), content);
  return suiteOf(join(folder, 'suite.yaml'), { open: false, ...options });
}

const HEAD = 'name: Suite\ndataset: cases.csv\n';

it('reads a file saved on Windows as it does a clean one', async () => {
  const clean = `${HEAD}template: |\n  Café:\n  {prompt}\n`;
  expect(await read(`\ufeff${clean.replaceAll('\n', '\r\n')}`)).toEqual(await read(clean));
  await expect(read(Buffer.from(clean, 'latin1'))).rejects.toThrow(/not UTF-8/);
});

it('lets options replace settings, and keeps the rest of a judge', async () => {
  const text = `${HEAD}models: [a/b]\ntrials: 2\nbudgetUsd: 1\nscorers: [{ kind: judge, judge: { panel: [a/x, a/y], criteria: Kind } }, tool-calls]`;
  expect(await read(text, { model: ['c/d'], judge: 'c/judge', budget: false })).toEqual({
    name: 'Suite',
    dataset: { file: join(folder, 'cases.csv') },
    agents: [],
    settings: {
      models: ['c/d'],
      trials: 2,
      scorers: [{ kind: 'JUDGE', judge: { model: 'c/judge', criteria: 'Kind' } }, { kind: 'TOOL_CALLS' }],
    },
  });
  expect((await read(text, { scorer: ['exact'] })).settings.scorers).toEqual([{ kind: 'EXACT' }]);
});

it.each([
  ['', /must be a mapping/],
  ['name: Suite', /dataset is missing/],
  [`${HEAD}model: a/b`, /no setting "model"\. Did you mean "models"/],
  [`${HEAD}template: {prompt}`, /template: .*in quotes/],
  [`${HEAD}template: Classify: {prompt}`, /line 3.*in quotes/s],
  [`${HEAD}models: [gpt]`, /models\[0\]: must name a model as PROVIDER\/MODEL/],
  [`${HEAD}scorers: [exakt]`, /scorers\[0\]: .*"exact"/],
  [`${HEAD}scorers: [{ kind: judge, criteria: Kind }]`, /scorers\[0\] has no setting "criteria"/],
  [`${HEAD}agents: [{ name: A }, { name: A }]`, /two agents called "A"/],
  [`${HEAD}agents: [{ name: A, systemPromptFile: absent.md }]`, /no file .*absent\.md/],
  [`${HEAD}trials: 1\ntrials: 2`, /unique/],
])('names the cause in %j', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});
