// Each of these cases starts many processes.
import { symlinkSync } from 'node:fs';
import { useProvider } from '../providers/simulated-provider.ts';
import { useAssay } from '../support/assay.ts';
import { addProvider, readRun } from '../support/scenario.ts';
import { ending, EXACT, idIn, questions, useWorkspace } from './support.ts';

const server = useAssay();
const { api } = server;
const provider = useProvider();
const here = useWorkspace(server);
beforeAll(() => addProvider(api, provider, { name: 'sim' }));

const run = (...args) => here.assay('run', ...args);

it('takes column roles from this run alone, and says which option is missing', async () => {
  here.write({ 'roles.csv': 'prompt,other,expected\nq1,wrong,a1\n', 'bare.csv': 'prompt,label\nq1,a1\n' });
  expect(await run('roles.csv', ...EXACT, '--expected-column', 'other')).toEqual(
    ending(0, { stdout: /sim\/good +0\.000/ }),
  );
  expect(await run('roles.csv', ...EXACT)).toEqual(ending(0, { stdout: /sim\/good +1\.000/ }));
  expect(await run('bare.csv', ...EXACT)).toEqual(ending(2, { stdout: /--expected-column/ }));
});

it('pays only for the new model with --reuse', async () => {
  here.write({ 'more.csv': questions(2) });
  await run('more.csv', ...EXACT);
  expect(await run('more.csv', ...EXACT, '--model', 'sim/new', '--reuse', 'latest')).toEqual(ending(0));
  expect(provider.calls.map(({ model }) => model)).toEqual(['good', 'good', 'new', 'new']);
});

it('keeps the stored evaluation in step with the suite, and runs it by name with changes for that run alone', async () => {
  const suite = 'name: Kept\ndataset: kept.csv\nmodels: [sim/good]\nscorers: [exact]\n';
  here.write({
    'kept.csv': questions(1),
    'kept.yml': `${suite}trials: 2\ntemplate: 'Q {prompt}'\nagents: [{ name: A, systemPrompt: old }]`,
  });
  const stored = async (ended) =>
    (
      await readRun(
        api,
        idIn(ended),
        'evaluation { models trials promptTemplate agents { id systemPrompt } }',
      )
    ).evaluation;
  const [{ id }] = (await stored(await run('kept.yml'))).agents;
  here.write({ 'kept.yml': `${suite}agents: [{ name: A, systemPrompt: new }]` });
  const expected = {
    models: ['sim/good'],
    trials: 1,
    promptTemplate: null,
    agents: [{ id, systemPrompt: 'new' }],
  };
  expect(await stored(await run('kept.yml'))).toEqual(expected);
  expect(await stored(await run('Kept', '--model', 'sim/other'))).toEqual(expected);
  expect(provider.calls.at(-1)).toMatchObject({ model: 'other', system: 'new', prompt: 'q1' });
});

it("never moves a provider unasked, and never sends a stored key or another provider's to a new address", async () => {
  here.write({ 'keys.csv': questions(1) });
  await addProvider(api, { url: `${provider.url}/old` }, { name: 'kept', apiKey: 'canary-stored' });
  const args = [
    'run',
    'keys.csv',
    '--provider',
    `kept=${provider.url}`,
    '-m',
    'kept/good',
    '--scorer',
    'exact',
  ];
  expect(await here.assay(...args)).toEqual(ending(2, { stderr: /already at .*\/old.*--replace-provider/ }));
  expect(provider.calls).toEqual([]);

  const moved = await here.launch([...args, '--replace-provider'], { OPENAI_API_KEY: 'canary-other' }).ended;
  expect(moved).toEqual(ending(0, { stderr: /Moved the provider kept .* dropped its stored key/ }));
  expect(JSON.stringify(provider.calls[0].headers)).not.toContain('canary');

  await here.launch(args, { ASSAY_PROVIDER_KEY_KEPT: 'its-own-key' }).ended;
  expect(provider.calls[1].headers.authorization).toBe('Bearer its-own-key');
});

it("sends the files that a table names, and none from outside the table's folder", async () => {
  const table = (file) => `prompt,attachments,expected\nq1,${file},a1\n`;
  here.write({
    'secret.txt': 'canary',
    'docs/notes/one.txt': 'the note',
    'docs/cases.csv': table('notes/one.txt'),
  });
  expect(await run('docs/cases.csv', ...EXACT)).toEqual(
    ending(0, { stdout: /Columns +prompt, expected\nPrompt/ }),
  );
  expect(await run('docs/cases.csv', ...EXACT, '--dry-run')).toEqual(ending(0, { stdout: /1 row/ }));
  symlinkSync(here.path('secret.txt'), here.path('docs/link.txt'));
  for (const file of ['../secret.txt', 'link.txt', 'absent.txt']) {
    here.write({ 'docs/cases.csv': table(file) });
    expect(await run('docs/cases.csv', ...EXACT)).toEqual(
      ending(2, { stderr: new RegExp(`^assay: .*${file}`) }),
    );
  }
  expect(provider.calls.map(({ prompt }) => prompt)).toEqual([expect.stringContaining('the note')]);
});
