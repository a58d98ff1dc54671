import { existsSync, symlinkSync } from 'node:fs';
import { knowItAll, useProvider } from '../providers/simulated-provider.ts';
import { useAssay } from '../support/assay.ts';
import { addProvider, allResults, readRun } from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';
import { ending, questions, useWorkspace } from './support.ts';

const server = useAssay();
const { api } = server;
const provider = useProvider();
const here = useWorkspace(server);
beforeAll(() => addProvider(api, provider, { name: 'sim' }));

const run = (...args) => here.assay('run', ...args);
const EXACT = ['--model', 'sim/good', '--scorer', 'exact'];
const idIn = ({ stdout }) => /^Run +(\S+)$/m.exec(stdout)?.[1];

it('takes a CSV to a judged scoreboard, a recommendation and a report, in plain text', async () => {
  here.write({ 'tickets.csv': questions(30).replace('prompt', 'ticket') });
  provider.script = (call) =>
    call.isJudge ? knowItAll(call) : call.model === 'good' ? call.prompt.replace('Classify: q', 'a') : 'no';
  const models = `--provider local=${provider.url} -m local/bad -m local/good --judge local/judge`;
  const options = `${models} --trials 2 --rows 1-20 --report out/report.html`.split(' ');
  const ended = await run('tickets.csv', '--template', 'Classify: {ticket}', ...options);
  expect(ended).toEqual(ending(0, { stdout: /Prompt 1 +Classify: q1\n.*80 answers and up to 80 verdicts/s }));
  expect(ended.stdout).toMatch(
    /1 +local\/good +1\.000 +0\.\d+ to 1\.000 +100%.*40\/40.*\n2 +local\/bad +0\.000/,
  );
  expect(ended.stdout).toContain(
    (await readRun(api, idIn(ended), 'recommendation { summary }')).recommendation.summary,
  );
  expect(ended.stdout + ended.stderr).not.toMatch(/[^\P{Cc}\n]/u);
  expect(provider.answerCalls).toHaveLength(80);
  expect(here.read('out/report.html')).toMatch(/^<!doctype html>/i);
});

it('reuses the evaluation, and makes a version only when the file changes', async () => {
  const evaluations: unknown[] = [];
  for (const rows of [2, 2, 3]) {
    here.write({ 'again.csv': questions(rows) });
    const id = idIn(await run('again.csv', ...EXACT));
    evaluations.push((await readRun(api, id, 'evaluation { id datasets { id version } }')).evaluation);
  }
  const [first] = evaluations as any[];
  expect(first.datasets[0].version).toBe(1);
  expect(evaluations).toEqual([
    first,
    first,
    { id: first.id, datasets: [{ id: first.datasets[0].id, version: 2 }] },
  ]);
});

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

it('calls no model in a dry run, or when the template, a segment or an output is wrong', async () => {
  here.write({ 'dry.csv': questions(3) });
  expect(await run('dry.csv', ...EXACT, '--dry-run')).toEqual(
    ending(0, { stdout: /3 rows.*Estimate +3 answers/s }),
  );
  expect(await run('dry.csv', ...EXACT, '-t', '{promt}')).toEqual(
    ending(2, { stderr: /^assay: .*\{promt\}.*"prompt"/ }),
  );
  expect(await run('dry.csv', ...EXACT, '--segment', 'topic')).toEqual(
    ending(2, { stderr: /no column "topic"/ }),
  );
  expect(await run('dry.csv', ...EXACT, '--json', 'dry.csv')).toEqual(
    ending(2, { stderr: /would be overwritten/ }),
  );
  expect(await run('dry.csv', ...EXACT, '--junit', 'dry.csv/x.xml')).toEqual(
    ending(2, { stderr: /Cannot write/ }),
  );
  expect(provider.calls).toEqual([]);
});

it('gives branches that run one suite at once their own data, persona, template, model and scorer', async () => {
  const branches = { main: 'exact', left: 'contains', right: 'regex' };
  for (const [branch, scorer] of Object.entries(branches)) {
    here.write({
      [`${branch}/cases.csv`]: `${branch}_column,expected\n${branch} row,x\n`,
      [`${branch}/persona.md`]: `${branch} persona\r\n`,
      [`${branch}/suite.yaml`]: `name: Shared\ndataset: cases.csv\nmodels: [sim/${branch}]\nscorers: [${scorer}]
template: '${branch} asks {${branch}_column}'\nagents: [{ name: Support, systemPromptFile: persona.md }]`,
    });
  }
  // Once when the server has nothing of the suite, and once when it has.
  for (let round = 0; round < 2; round++) {
    provider.reset();
    const endings = await Promise.all(Object.keys(branches).map((branch) => run(`${branch}/suite.yaml`)));
    expect(endings).toEqual([ending(0), ending(0), ending(0)]);
    for (const [at, [branch, scorer]] of Object.entries(branches).entries()) {
      const prompt = `${branch} asks ${branch} row`;
      expect(provider.calls.filter(({ model }) => model === branch)).toMatchObject([
        { prompt, system: `${branch} persona` },
      ]);
      expect(await allResults(api, idIn(endings[at]), 'prompt scores { scorer }')).toEqual([
        { prompt, scores: [{ scorer }] },
      ]);
    }
  }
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

it('cancels on Ctrl-C, and resumes without buying an answer again', async () => {
  here.write({ 'slow.csv': questions(4) });
  provider.script = (call) => (call.prompt === 'q4' ? undefined : knowItAll(call));
  const { child, ended } = here.launch(['run', 'slow.csv', ...EXACT]);
  await eventually(
    async () =>
      provider.calls.length === 4 &&
      (await api.ask('{ runs(first: 1) { nodes { done } } }')).nodes[0].done === 3,
  );
  child.kill('SIGINT');
  expect(await ended).toEqual(ending(130, { stdout: /cancelled at 3 of 4 results.*assay resume/s }));

  provider.reset();
  expect(await here.assay('resume')).toEqual(ending(0, { stdout: /4\/4/ }));
  expect(provider.calls.map(({ prompt }) => prompt)).toEqual(['q4']);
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
  expect(await run('docs/cases.csv', ...EXACT, '--dry-run')).toEqual(ending(0, { stdout: /version 1/ }));
  symlinkSync(here.path('secret.txt'), here.path('docs/link.txt'));
  for (const file of ['../secret.txt', 'link.txt', 'absent.txt']) {
    here.write({ 'docs/cases.csv': table(file) });
    expect(await run('docs/cases.csv', ...EXACT)).toEqual(
      ending(2, { stderr: new RegExp(`^assay: .*${file}`) }),
    );
  }
  expect(provider.calls.map(({ prompt }) => prompt)).toEqual([expect.stringContaining('the note')]);
});

it('imports, lists, exports and reports', async () => {
  here.write({ 'saved.csv': 'prompt;expected\nq1;雪\n' });
  expect(await here.assay('import', 'saved.csv', '--name', 'Saved')).toEqual(
    ending(0, { stdout: /split at ";".*"Saved", version 1/s }),
  );
  const exported = await here.assay('export', 'Saved', '--format', 'jsonl');
  expect(exported.stdout).toContain('"expected":"雪"');

  const id = idIn(await run('saved.csv', ...EXACT));
  expect(await here.assay('runs', 'saved.csv')).toEqual(
    ending(0, { stdout: new RegExp(`^Run .*\\n${id} +saved.csv +completed .*\\n$`) }),
  );
  expect(await here.assay('export', id, '-o', 'results.csv')).toEqual(ending(0));
  expect(here.read('results.csv')).toMatch(/sim\/good.*a1/);
  const reported = await here.assay('report');
  expect(
    existsSync(here.path(/Report +(assay-reports\/saved-csv-\w+\.html)/.exec(reported.stdout)![1])),
  ).toBe(true);
  expect(await here.assay('status')).toEqual(ending(0, { stdout: /is running.*Providers .*sim/s }));
  expect(await here.assay('export', 'Nothing')).toEqual(ending(2, { stderr: /no dataset or run "Nothing"/ }));
  expect(await here.launch(['runs'], { ASSAY_API_KEY: 'wrong-key' }).ended).toEqual(
    ending(2, { stderr: /ASSAY_API_KEY/ }),
  );
});
