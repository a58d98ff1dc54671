// Every command's arguments and help. Each loads its work only when it runs, which keeps `--help` quick.
import nodeModule from 'node:module';
import { Command, Option } from 'commander';
import { EXIT } from '../exit.ts';
import {
  addEvaluationOptions,
  addGateOptions,
  addMarginOptions,
  addOutputOptions,
  addSourceOptions,
} from './options.ts';
import { count, dollars } from './values.ts';

const { version } = nodeModule.createRequire(import.meta.url)('assay/package.json') as { version: string };

const STATUSES = `
Exit status:
  0 pass, 1 fail, 2 error or budget pause, 3 inconclusive, 130 interrupted`;

const examples = (lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;

export const program = new Command('assay')
  .description('Tells you which model or persona to ship, and how sure that answer is.')
  .version(version)
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.pass : EXIT.error))
  .addHelpText(
    'after',
    `${examples([
      'assay run quiz.csv -t "Answer: {question}" -m openai/gpt-5 --scorer exact',
      'assay run suite.yaml --baseline main.json',
      'assay run --help',
    ])}

Commands use the server at ASSAY_URL, with the key in ASSAY_API_KEY. Without
one they use the local Assay, and start it for as long as they need it.`,
  );

function command(usage: string, description: string, shown: string[]): Command {
  return program.command(usage).description(description).addHelpText('after', examples(shown));
}

/** Loads a command when it is chosen, and makes what it returns the exit status. */
function lazily<Args extends unknown[]>(
  load: () => Promise<(...args: Args) => Promise<number | void>>,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    // Not a named import, since help also runs on Node 20, which lacks it.
    nodeModule.enableCompileCache();
    process.exitCode = (await (await load())(...args)) ?? EXIT.pass;
  };
}

const run = command('run', 'score models or agents on a dataset, and say which to ship', [
  'assay run tickets.csv --expected-column queue --template "Route: {ticket}" \\',
  '  --model openai/gpt-5-mini --model anthropic/claude-haiku-4-5 \\',
  '  --judge openai/gpt-5 --trials 2 --rows 1-5',
  'assay run sums.csv --provider ollama=http://localhost:11434/v1 \\',
  '  --model ollama/llama3.2 --scorer number',
  'assay run suite.yaml --dry-run',
  'assay run "OCR benchmark" --model openai/gpt-5-mini',
  'assay run suite.yaml --baseline main.json --json run.json --junit junit.xml',
])
  .argument(
    '<file>',
    'a table (CSV, TSV, JSONL, JSON, XLSX, ZIP), a suite (YAML), or the name of an evaluation on the server',
  )
  .addHelpText('after', STATUSES)
  .action(lazily(async () => (await import('../commands/run.ts')).run));
for (const add of [addEvaluationOptions, addSourceOptions, addGateOptions, addOutputOptions]) add(run);

command('start', 'run Assay on this machine, with private servers, until Ctrl-C', [
  'assay start',
  'ASSAY_PORT=4100 ASSAY_DATA_DIR=./data assay start',
]).action(lazily(async () => (await import('../commands/start.ts')).start));

command('status', 'show the server, its providers and its unfinished runs', [
  'assay status',
  'ASSAY_URL=https://assay.example.com assay status',
]).action(lazily(async () => (await import('../commands/status.ts')).status));

command('runs', 'list runs, newest first', ['assay runs', 'assay runs "Ticket triage" --limit 5'])
  .argument('[evaluation]', "only this evaluation's, by name or id")
  .option('-n, --limit <count>', 'how many, up to 500', count, 20)
  .action(lazily(async () => (await import('../commands/runs.ts')).runs));

const compare = command('compare', 'say whether a run is worse than a baseline', [
  'assay compare BASELINE_ID RUN_ID',
  'assay compare main.json --margin 0.05',
])
  .argument('<baseline>', "a run, or a run's --json file")
  .argument('[run]', 'default: the latest')
  .addHelpText('after', STATUSES)
  .action(lazily(async () => (await import('../commands/compare.ts')).compare));
addMarginOptions(compare);

command('report', "save a run's HTML report, and open it", [
  'assay report',
  'assay report RUN_ID -o report.html --no-open',
])
  .argument('[run]', 'default: the latest')
  .option('-o, --output <file>', 'default: in assay-reports/')
  .option('--no-open', 'do not open it in a browser')
  .action(lazily(async () => (await import('../commands/report.ts')).report));

const resume = command(
  'resume',
  'do what a run is missing, keeping its answers, or follow one that is running',
  ['assay resume', 'assay resume RUN_ID --budget 20 --json run.json'],
)
  .argument('[run]', 'default: the latest')
  .option('--budget <usd>', 'a new cap, which includes what is already spent', dollars)
  .addHelpText('after', STATUSES)
  .action(lazily(async () => (await import('../commands/resume.ts')).resume));
for (const add of [addGateOptions, addOutputOptions]) add(resume);

const importing = command('import', 'make a dataset from a file', [
  'assay import tickets.xlsx --sheet March --name Tickets',
  'assay import tickets.csv --name Tickets --replace',
])
  .argument('<file>', 'CSV, TSV, JSONL, JSON, XLSX or ZIP')
  .option('--replace', 'make it the next version of the dataset with this name')
  .option('--dry-run', 'stop after the preview')
  .action(lazily(async () => (await import('../commands/import.ts')).importFile));
addSourceOptions(importing);

command('export', "save a dataset, or a run's results", [
  'assay export "OCR benchmark" -o ocr.zip',
  'assay export RUN_ID -o results.csv',
  'assay export latest --format jsonl > results.jsonl',
])
  .argument('<dataset|run>', 'a dataset\'s name or id, a run\'s id, or "latest" for the latest run')
  .option('-o, --output <file>', 'default: standard output')
  .addOption(
    new Option(
      '--format <format>',
      "default: the file's extension, else csv; only zip holds documents",
    ).choices(['csv', 'jsonl', 'zip']),
  )
  .action(lazily(async () => (await import('../commands/export.ts')).exportData));

command('backup', 'save all local data to one file, whether or not Assay is running', [
  'assay backup',
  'assay backup assay.tgz',
])
  .argument('[file]', 'default: assay-backup-DATE.tgz')
  .action(lazily(async () => (await import('../commands/backup.ts')).backup));

command('restore', 'put a backup in the local data folder', [
  'assay restore assay.tgz',
  'ASSAY_DATA_DIR=./copy assay restore assay.tgz',
])
  .argument('<file>', 'made by `assay backup`')
  .option('--replace', 'set aside the data that is already there')
  .action(lazily(async () => (await import('../commands/restore.ts')).restore));
