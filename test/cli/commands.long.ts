import { existsSync, globSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Ajv } from 'ajv';
import { parse as parseCsv } from 'csv-parse/sync';
import { parse } from 'yaml';
import { knowItAll, useProvider } from '../providers/simulated-provider.ts';
import { useAssay } from '../support/assay.ts';
import { addProvider, allResults, readRun } from '../support/scenario.ts';
import { eventually } from '../support/wait.ts';
import { ending, EXACT, idIn, questions, useWorkspace } from './support.ts';

const server = useAssay();
const { api } = server;
const provider = useProvider();
const here = useWorkspace(server);
beforeAll(() => addProvider(api, provider, { name: 'sim' }));

const run = (...args) => here.assay('run', ...args);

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

const stored = () =>
  Promise.all(
    [
      '{ datasets { nodes { id version } } }',
      '{ evaluations { nodes { id models datasets { id version } agents { id } } } }',
      '{ agents { id systemPrompt } }',
      '{ providers { baseUrl maxConcurrency } }',
    ].map((query) => api.ask(query)),
  );

it('leaves datasets, evaluations, agents and providers as they were after a dry run', async () => {
  const suite = (name, persona) =>
    `name: ${name}\ndataset: tried.csv\nmodels: [sim/good]\nscorers: [exact]\nagents: [{ name: ${persona}, systemPrompt: x }]`;
  here.write({ 'tried.csv': questions(1), 'tried.yaml': suite('Tried', 'A') });
  expect(await run('tried.yaml')).toEqual(ending(0));
  const before = await stored();
  const moved = ['--provider', `sim=${provider.url}/moved`, '--replace-provider'];
  for (const name of ['Tried', 'Never run']) {
    here.write({ 'tried.csv': questions(3), 'tried.yaml': suite(name, 'B') });
    expect(await run('tried.yaml', '--dry-run', ...moved)).toEqual(
      ending(0, { stdout: /3 rows.*Estimate +3 answers/s }),
    );
  }
  expect(await stored()).toEqual(before);
  expect(provider.calls).toHaveLength(1);
});

it('changes nothing and calls no model when a run is refused', async () => {
  here.write({ 'refused.csv': questions(1) });
  expect(await run('refused.csv', ...EXACT)).toEqual(ending(0));
  const before = await stored();
  here.write({
    'refused.csv': questions(3),
    'refused.yaml': 'name: New\ndataset: refused.csv\nagents: [{ name: A }, Absent]',
  });
  const refusals: [string, RegExp][] = [
    ['refused.csv -t {promt}', /^assay: .*\{promt\}.*"prompt"/],
    ['refused.csv --segment topic', /no column "topic"/],
    ['refused.csv --rows 2-4', /^assay: .*"refused.csv" has 3 rows/],
    ['refused.csv --budget 1', /none for "sim\/good".*--no-budget/],
    ['refused.csv --name New -m absent/model', /"absent"/],
    ['refused.yaml', /no agent "Absent"/],
    ['refused.csv --json refused.csv', /would be overwritten/],
    ['refused.csv --junit refused.csv/x.xml', /Cannot write/],
  ];
  expect(await Promise.all(refusals.map(([args]) => run(...args.split(' '), ...EXACT)))).toEqual(
    refusals.map(([, stderr]) => ending(2, { stderr })),
  );
  expect(await stored()).toEqual(before);
  expect(provider.calls).toHaveLength(1);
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

it('names the option that leaves out a row of totals, and takes it', async () => {
  here.write({ 'totals.csv': 'prompt,points\nq1,2\nq2,3\nq3,4\nTotal,9\n' });
  expect(await here.assay('import', 'totals.csv')).toEqual(ending(2, { stderr: /totals.*--last-row/ }));
  expect(await here.assay('import', 'totals.csv', '--last-row', '4')).toEqual(
    ending(0, { stdout: /3 rows/ }),
  );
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

describe('the examples', () => {
  const rowsOf = (file): any[] => parseCsv(readFileSync(`examples/${file}`), { columns: true });

  async function runExample(name, ...args) {
    expect(
      await here.assay('run', resolve(`examples/${name}/suite.yaml`), '--json', 'run.json', ...args),
    ).toEqual(ending(0));
    return here.json('run.json');
  }

  const onSimulatedModel = () => ['--model', 'sim/model', '--no-budget'];
  const scoresBy = ({ values }) =>
    Object.fromEntries(
      values.map(({ value, summaries }) => [value, summaries.map(({ meanScore }) => meanScore)]),
    );

  it('has suites, and one in the manual, that meet the published JSON Schema', () => {
    const isValid = new Ajv().compile(JSON.parse(readFileSync('suite.schema.json', 'utf8')));
    const suites = globSync('examples/*/suite.yaml').map((file) => readFileSync(file, 'utf8'));
    suites.push(/```yaml\n(.*?)```/s.exec(readFileSync('docs/cli.md', 'utf8'))![1]);
    expect(suites.map((suite) => isValid(parse(suite)))).toEqual([true, true, true, true]);
    expect(isValid({ ...parse(suites[0]), model: 'a/b' })).toBe(false);
  });

  it('scores arithmetic by the final number', async () => {
    const rows = rowsOf('arithmetic/sums.csv');
    provider.script = ({ prompt }) => {
      const { skill, expected } = rows.find(({ question }) => prompt.startsWith(question));
      return `In 2 steps, it comes to ${skill === 'decimals' ? 1 : expected}.`;
    };
    const { run, segments } = await runExample('arithmetic', ...onSimulatedModel());
    expect(run.summaries).toMatchObject([{ meanScore: 0.75, counted: 40 }]);
    expect(scoresBy(segments[0])).toEqual({
      'whole numbers': [1],
      decimals: [0],
      percentages: [1],
      'word problems': [1],
    });
  });

  it('shows on which tickets one persona beats the other', async () => {
    const rows = rowsOf('ticket-triage/tickets.csv');
    provider.script = ({ prompt, system }) => {
      const { difficulty, queue } = rows.find(({ ticket }) => prompt.endsWith(ticket));
      return difficulty === 'plain' || system.includes('what the customer needs')
        ? queue.toUpperCase()
        : 'unsure';
    };
    const { segments, recommendation } = await runExample('ticket-triage', ...onSimulatedModel());
    expect(scoresBy(segments[0])).toEqual({ plain: [1, 1], misleading: [1, 0] });
    expect(recommendation).toContain('With rules');
  });

  it('reads the scans with the real local engine', async () => {
    const { run } = await runExample('ocr');
    expect(run.summaries[0].counted).toBe(3);
    expect(run.summaries[0].meanScore).toBeGreaterThan(0.9);
  });
});
