import { globSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Ajv } from 'ajv';
import { parse as parseCsv } from 'csv-parse/sync';
import { parse } from 'yaml';
import { useProvider } from '../providers/simulated-provider.ts';
import { useAssay } from '../support/assay.ts';
import { ending, useWorkspace } from './support.ts';

const server = useAssay();
const provider = useProvider();
const here = useWorkspace(server);

const rowsOf = (file): any[] => parseCsv(readFileSync(`examples/${file}`), { columns: true });

async function runExample(name, ...args) {
  expect(
    await here.assay('run', resolve(`examples/${name}/suite.yaml`), '--json', 'run.json', ...args),
  ).toEqual(ending(0));
  return here.json('run.json');
}

const onSimulatedModel = () => ['--provider', `sim=${provider.url}`, '--model', 'sim/model', '--no-budget'];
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
