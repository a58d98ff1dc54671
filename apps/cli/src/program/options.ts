// The groups of options that several commands share.
import { type Command, Option } from 'commander';
import {
  type CandidatePair,
  candidatePair,
  count,
  dollars,
  type ProviderAddress,
  providerAddress,
  type Range,
  range,
  repeated,
  share,
} from './values.ts';

export const ON_INCONCLUSIVE = ['inconclusive', 'pass', 'fail'] as const;

export interface SourceOptions {
  promptColumn?: string;
  expectedColumn?: string;
  delimiter?: string;
  encoding?: string;
  sheet?: string;
  headerRow?: number;
  firstRow?: number;
  lastRow?: number;
}

export interface MarginOptions {
  margin?: number;
  pair?: CandidatePair[];
  onInconclusive?: (typeof ON_INCONCLUSIVE)[number];
}

export interface GateOptions extends MarginOptions {
  baseline?: string;
  minPassRate?: number;
}

export interface OutputOptions {
  segment?: string[];
  json?: string;
  junit?: string;
  markdown?: string;
  report?: string;
  open: boolean;
}

export interface ProviderOptions {
  provider?: ProviderAddress[];
  concurrency?: number;
  replaceProvider?: boolean;
  dryRun?: boolean;
}

export interface RunOptions extends SourceOptions, GateOptions, OutputOptions, ProviderOptions {
  name?: string;
  model?: string[];
  agent?: string[];
  template?: string;
  system?: string;
  scorer?: string[];
  judge?: string;
  criteria?: string;
  scale?: Range;
  trials?: number;
  rows?: Range;
  sample?: number;
  budget?: number | false;
  reuse?: string;
}

export function addEvaluationOptions(command: Command): void {
  command
    .optionsGroup('Candidates:')
    .option('-m, --model <provider/model>', 'a model to compare; repeat for more', repeated(String))
    .option('--agent <name>', 'an agent on the server to compare; repeat for more', repeated(String))
    .option('-t, --template <text>', 'the prompt, with {column} placeholders (default: the prompt column)')
    .option('--system <text>', 'a system prompt for every row')
    .option(
      '--provider <name=url>',
      'name an OpenAI-compatible server; repeat for more',
      repeated(providerAddress),
    )
    .option('--concurrency <calls>', 'calls in flight to each --provider', count)
    .option('--replace-provider', "let --provider change a provider's address, dropping its stored key")
    .optionsGroup('Scoring:')
    .option(
      '--scorer <kind>',
      'judge (default), exact, contains, regex, number, json, transcription or tool-calls; repeat for more, the first decides',
      repeated(String),
    )
    .option('-j, --judge <provider/model>', "the judge's model")
    .option('--criteria <text>', 'what the judge looks for (default: agreement with the expected column)')
    .option('--scale <min-max>', "the judge's scale (default: 0-10)", range)
    .optionsGroup('Size and cost:')
    .option('--trials <count>', 'answers for each row from each candidate (default: 1)', count)
    .addOption(new Option('--rows <from-to>', 'only these rows, from 1').argParser(range).conflicts('sample'))
    .option('--sample <count>', 'only this many rows, drawn at random, the same each time', count)
    .option('--budget <usd>', 'pause before spending more than this', dollars)
    .option('--no-budget', "lift the suite's budget, as for a model with no price")
    .option('--reuse <run>', "take that run's answers where the request is the same")
    .option('--dry-run', 'stop after the preview and the estimate');
}

export function addSourceOptions(command: Command): void {
  command
    .optionsGroup('The file:')
    .option('--name <name>', "what the server calls it (default: the file's name)")
    .option('--prompt-column <column>', 'the column of prompts (default: "prompt")')
    .option('--expected-column <column>', 'the column of expected answers (default: "expected")')
    .option('--delimiter <character>', 'the character between cells (default: from the file)')
    .option('--encoding <name>', 'such as windows-1252 (default: from the file)')
    .option('--sheet <name>', "a workbook's sheet (default: the first)")
    .option('--header-row <row>', 'the row that names the columns (default: from the file)', count)
    .option('--first-row <row>', "the file's first row of entries (default: the one below the header)", count)
    .option('--last-row <row>', "the file's last row of entries (default: its last)", count);
}

export function addMarginOptions(command: Command): void {
  command
    .option('--margin <share>', 'the drop in score that is tolerated (default: 0.02)', share)
    .option(
      '--pair <old=new>',
      'candidates to compare, by label (default: like with like); repeat for more',
      repeated(candidatePair),
    )
    .addOption(
      new Option('--on-inconclusive <verdict>', 'what too little evidence counts as').choices(
        ON_INCONCLUSIVE,
      ),
    );
}

export function addGateOptions(command: Command): void {
  command
    .optionsGroup('Gate:')
    .option('--baseline <run|file>', "compare with a run, or with a run's --json file");
  addMarginOptions(command);
  command.option('--min-pass-rate <share>', 'fail if a candidate passes less often, such as 0.9', share);
}

export function addOutputOptions(command: Command): void {
  command
    .optionsGroup('Output:')
    .option(
      '--segment <column>',
      'also show scores for each value of a column; repeat for more',
      repeated(String),
    )
    .option('--report <file>', 'write the HTML report (at a terminal, default: in assay-reports/)')
    .option('--json <file>', 'write the outcome as JSON, which can serve as a --baseline')
    .option('--junit <file>', 'write JUnit XML')
    .option('--markdown <file>', 'write a summary for a pull request')
    .option('--no-open', 'do not open the report in a browser');
}
