import { readFileSync } from 'node:fs';
import { SaxesParser } from 'saxes';
import { parse } from 'yaml';
import { knowItAll, useProvider } from '../providers/simulated-provider.ts';
import { useAssay } from '../support/assay.ts';
import { addProvider } from '../support/scenario.ts';
import { ending, questions, useWorkspace } from './support.ts';

const server = useAssay();
const { api } = server;
const provider = useProvider();
const here = useWorkspace(server);

const run = (...args) => here.assay('run', 'evals/suite.yaml', ...args);
const BASELINE = ['--baseline', 'evals/baseline.json'];
const wrongOn = (count) => (call) => (Number(call.prompt.slice(1)) <= count ? 'wrong' : knowItAll(call));

beforeAll(async () => {
  await addProvider(api, provider, { name: 'sim' });
  here.write({
    'evals/cases.csv': questions(40),
    'evals/suite.yaml': 'name: Gated\ndataset: cases.csv\nmodels: [sim/model]\nscorers: [exact]',
  });
  await run('--json', 'evals/baseline.json');
});

/** Each element of a well-formed document, with its text. */
function elementsOf(xml) {
  const elements: any[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => elements.push({ tag: name, ...attributes, text: '' }));
  for (const event of ['text', 'cdata'] as const)
    parser.on(event, (text) => elements.length && (elements.at(-1).text += text));
  parser.write(xml).close();
  return elements;
}

it('exits 0 for a pass, 1 for a regression and 3 when it cannot tell', async () => {
  const { id } = here.json('evals/baseline.json').run;
  expect(await run('--baseline', id, '--margin', '0.2')).toEqual(ending(0, { stdout: /^PASS /m }));
  provider.script = wrongOn(1);
  expect(await run('--baseline', id)).toEqual(ending(3, { stdout: /^INCONCLUSIVE /m }));
  expect(await here.assay('compare', id, '--on-inconclusive', 'pass')).toEqual(ending(0));
  expect(await here.assay('compare', id, '--on-inconclusive', 'fail')).toEqual(ending(1));
  provider.script = wrongOn(20);
  expect(await run('--baseline', id, '--on-inconclusive', 'pass')).toEqual(
    ending(1, { stdout: /-0\.500.*Got worse \(5 of 20\).*Row 1: q1 .*^FAIL /ms }),
  );
});

it('gates on a --json file whose run is gone, even when that file is also the output', async () => {
  const { run: first } = (await run('--json', 'rolling.json', '--name', 'Gone'), here.json('rolling.json'));
  await api.ask('mutation ($id: ID!) { deleteRun(id: $id) }', { id: first.id });
  provider.script = wrongOn(20);
  expect(await run('--baseline', 'rolling.json', '--json', 'rolling.json')).toEqual(ending(1));
  expect(here.json('rolling.json')).toMatchObject({
    verdict: 'fail',
    checks: [{ verdict: 'fail', comparison: { comparisons: [{ difference: -0.5, pairedEntries: 40 }] } }],
    run: { summaries: [{ meanScore: 0.5 }] },
  });
});

it('compares the candidates that --pair names', async () => {
  provider.script = (call) => wrongOn(call.model === 'weak' ? 20 : 0)(call);
  expect(await run(...BASELINE, '-m', 'sim/model', '-m', 'sim/weak', '--pair', 'sim/model=sim/weak')).toEqual(
    ending(1, { stdout: /sim\/model → sim\/weak +-0\.500/ }),
  );
});

it('holds every candidate to the minimum pass rate', async () => {
  provider.script = (call) => wrongOn(call.model === 'weak' ? 5 : 4)(call);
  expect(await run('--min-pass-rate', '0.9', '--margin', '0.1')).toEqual(
    ending(0, { stderr: /no --baseline/ }),
  );
  expect(await run('--min-pass-rate', '0.9', '-m', 'sim/model', '-m', 'sim/weak')).toEqual(
    ending(1, { stdout: /PASS +sim\/model passed 90%.*\nFAIL +sim\/weak passed 87\.5%/ }),
  );
});

it('never passes on results lost to errors, or on other scorers, whatever --on-inconclusive says', async () => {
  const lenient = [...BASELINE, '--margin', '0.5', '--on-inconclusive', 'pass'];
  expect(await run(...lenient, '--scorer', 'contains')).toEqual(ending(3));
  provider.script = (call) =>
    call.model === 'locked'
      ? { status: 404, body: { error: { message: 'No such model', code: 'model_not_found' } } }
      : knowItAll(call);
  expect(await run(...lenient, '-m', 'sim/model', '-m', 'sim/locked')).toEqual(
    ending(2, { stdout: /40 results got no answer.*No such model.*ERROR +Only 0 of 40/s }),
  );
});

it('takes a budget pause as an error, still writes its files, and resumes with a new budget', async () => {
  const price = { inputUsdPerMillion: 1000, outputUsdPerMillion: 1000, maxOutputTokens: 10 };
  await api.mutate('configureModel', { name: 'sim/dear', ...price }, 'name');
  const paused = await run('-m', 'sim/dear', '--budget', '0.2', '--json', 'paused.json');
  expect(paused).toEqual(ending(2, { stdout: /paused at.*ERROR .*budget.*assay resume \S+ --budget/is }));
  expect(here.json('paused.json').verdict).toBe('error');
  expect(await run('--baseline', 'paused.json')).toEqual(ending(2, { stderr: /is paused/ }));
  expect(await here.assay('resume', '--budget', '5', '--min-pass-rate', '1')).toEqual(
    ending(0, { stdout: /40\/40/ }),
  );
  expect(provider.calls).toHaveLength(40);
});

it('refuses a bad baseline before it calls a model', async () => {
  const { id } = here.json('evals/baseline.json').run;
  expect(await here.assay('resume', id, ...BASELINE)).toEqual(ending(2, { stderr: /that very run/ }));
  expect(await run('--baseline', 'absent.json')).toEqual(ending(2, { stderr: /neither a file nor a run/ }));
  expect(await run('--baseline', 'evals/cases.csv')).toEqual(ending(2, { stderr: /cannot be a baseline/ }));
  expect(provider.calls).toEqual([]);
});

it("keeps a model's and a user's text as text in the terminal, JUnit and Markdown", async () => {
  const awkward = '\u001b[2J]]>]]></failure><b>&"\u0000|[x](http://example.com) @team';
  here.write({
    'awkward.jsonl': JSON.stringify({ prompt: awkward, expected: 'a', topic: `::error::${awkward}` }),
  });
  provider.script = () => awkward;
  const outputs = [
    '--junit',
    'out.xml',
    '--markdown',
    'out.md',
    '--segment',
    'topic',
    '--min-pass-rate',
    '1',
  ];
  const ended = await here.assay('run', 'awkward.jsonl', '-m', 'sim/<i>', '--scorer', 'exact', ...outputs);
  expect(ended.status).toBe(1);
  expect(ended.stdout).not.toMatch(/[^\P{Cc}\n]|^::/mu);

  const elements = elementsOf(here.read('out.xml'));
  expect(elements[0]).toMatchObject({ tag: 'testsuites', tests: '2', failures: '2' });
  expect(elements.filter(({ tag }) => tag === 'testsuite').map(({ name }) => name)).toEqual([
    'Gate',
    'sim/<i>',
  ]);
  expect(elements.at(-1).text).toContain('Answer: \\u001b[2J]]>]]></failure><b>&"\\u0000|[x]');

  expect(here.read('out.md')).toMatch(/^## FAIL/);
  expect(here.read('out.md')).toContain('\\<b\\>\\&"\\\\u0000\\|\\[x\\](http\\://example.com) @\u2060team');
  expect(here.read('out.md')).not.toContain('<i>');
});

it('runs the command of the GitHub Actions example', async () => {
  const { steps } = parse(readFileSync('examples/github-actions.yml', 'utf8')).jobs.gate;
  const command = steps.find((step) => step.run?.startsWith('assay ')).run;
  const ended = await here.assay(
    ...command.replace('"$GITHUB_STEP_SUMMARY"', 'summary.md').split(' ').slice(1),
  );
  expect(ended).toEqual(ending(0));
  expect(here.read('summary.md')).toMatch(/^## PASS/);
  expect(elementsOf(here.read('out/junit.xml'))[0]).toMatchObject({ tests: '42', failures: '0' });
});
