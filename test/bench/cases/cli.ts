// Each command through the installed entry point, beside the same work through the API.
// BENCH_NODE names another Node to start it with, such as Node 20.
import { resolve } from 'node:path';
import { idIn, Workspace } from '../../cli/support.ts';
import { readRun } from '../../support/scenario.ts';
import { percentile, timesOf } from '../support/latency.ts';
import { report, timed, timeRun } from '../support/measure.ts';
import { addWorkload, questionsCsv, scaled, withProvider } from '../support/workload.ts';

const TABLE = ['questions.csv', '--expected-column', 'gold'];

const median = async (turns, work) => percentile(await timesOf(turns, work), 0.5);

function commandIn(here) {
  return async (...args) => {
    const ended = await here.assay(...args);
    // Status 3 is a gate that cannot tell, as on five rows.
    if (![0, 3].includes(ended.status)) throw new Error(`assay ${args.join(' ')}: ${ended.stderr}`);
    return ended;
  };
}

async function reportSize(here, api, provider, { rows, turns }) {
  const assay = commandIn(here);
  const csv = questionsCsv(rows);
  here.write({ 'questions.csv': csv });
  const compare = async (name, command, request?) => {
    report(`${name}, ${rows.toLocaleString('en-US')} rows`, await median(turns, command), 'ms');
    if (request) report('  through the API', await median(turns, request), 'ms');
  };

  await compare(
    'import',
    () => assay('import', ...TABLE),
    async () => {
      const source = { documentId: await api.upload('questions.csv', csv), expectedColumn: 'gold' };
      await api.ask('query ($source: ImportSourceInput!) { previewImport(source: $source) { rowCount } }', {
        source,
      });
      await api.mutate('importDataset', { name: 'Questions', source });
    },
  );

  let [id, baselineId] = ['', ''];
  const settings = ['-m', `${provider}/a`, '-t', 'Answer briefly: {question}', '--scorer', 'contains'];
  await compare(
    'run',
    async (turn) => (id = idIn(await assay('run', ...TABLE, ...settings, '--name', `${rows} ${turn}`))!),
    async () => {
      const evaluationId = await addWorkload(api, provider, { rows, judged: false, models: ['a'] });
      baselineId = (await timeRun(api, evaluationId)).id;
    },
  );

  const download = async (field) => (await fetch((await readRun(api, id, `url: ${field}`)).url)).bytes();
  await compare(
    'report',
    () => assay('report', id, '-o', 'report.html'),
    () => download('reportUrl'),
  );
  await compare(
    'export',
    () => assay('export', id, '-o', 'results.csv'),
    () => download('exportUrl'),
  );
  await compare(
    'compare',
    () => assay('compare', baselineId, id),
    () => api.ask(`{ compareRuns(baselineId: "${baselineId}", runId: "${id}") { verdict } }`),
  );
  const files = ['--json', 'run.json', '--junit', 'junit.xml', '--markdown', 'run.md', '--segment', 'shelf'];
  await compare('JSON, JUnit, Markdown and segments of an ended run', () => assay('resume', id, ...files));
  await compare('compare with that JSON', () => assay('compare', 'run.json', baselineId));
}

async function reportCommands(here, { stack, api }) {
  const assay = commandIn(here);
  here.env = { ASSAY_DATA_DIR: stack.folder, NODE_COMPILE_CACHE: undefined };
  const provider = (await api.ask('{ providers { name kind } }')).find(({ kind }) => kind !== 'TESSERACT');

  for (const command of ['--help', 'status', 'runs'])
    report(command, await median(5, () => assay(command)), 'ms');
  await reportSize(here, api, provider.name, { rows: 5, turns: 3 });
  await reportSize(here, api, provider.name, { rows: scaled(20_000), turns: 1 });

  report('backup of all that', (await timed(() => assay('backup', 'all.tgz'))).ms, 'ms');
  here.env.ASSAY_DATA_DIR = here.path('restored');
  report('restore', (await timed(() => assay('restore', 'all.tgz'))).ms, 'ms');
  report('runs, with the servers started and stopped for it', (await timed(() => assay('runs'))).ms, 'ms');
}

export default async function cli() {
  const here = new Workspace();
  here.command = [process.env.BENCH_NODE ?? process.execPath, resolve('apps/cli/bootstrap/assay.js')];
  try {
    await withProvider({ inFlight: 64 }, (setting) => reportCommands(here, setting));
  } finally {
    here.dispose();
  }
}
