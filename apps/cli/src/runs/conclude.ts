import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Api } from '../api/client.ts';
import { EXIT, Refusal } from '../exit.ts';
import { prepareToWrite, writeWhole } from '../files.ts';
import { junitOf } from '../output/junit.ts';
import { markdownOf } from '../output/markdown.ts';
import { REPORTS_FOLDER, saveReport } from '../output/report.ts';
import { showChecks, showOutcome } from '../output/show-outcome.ts';
import { fact, isTerminal, print } from '../output/terminal.ts';
import type { GateOptions, OutputOptions } from '../program/options.ts';
import { type Baseline, compareWith } from './baseline.ts';
import { followRun } from './follow.ts';
import { baselineCheck, type Check, errorsOf, passRateCheck, verdictOf } from './gate.ts';
import { type Outcome, readOutcome } from './outcome.ts';
import { runFileOf } from './run-file.ts';

interface Ending {
  id: string;
  baseline: Baseline | undefined;
  options: GateOptions & OutputOptions;
  interrupted: AbortSignal;
}

/** Refuses, before anything is spent, outputs that cannot be written or that would overwrite an input. */
export function prepareOutputs(
  { json, junit, markdown, report }: OutputOptions,
  inputs: string[] = [],
): void {
  const taken = new Set(inputs.map((file) => resolve(file)));
  const usualReport = isTerminal(process.stdout) ? join(REPORTS_FOLDER, 'report.html') : undefined;
  for (const file of [json, junit, markdown, report ?? usualReport]) {
    if (file === undefined) continue;
    if (taken.has(resolve(file)))
      throw new Refusal(`${file} is named twice, and would be overwritten. Name another file.`);
    taken.add(resolve(file));
    prepareToWrite(file);
  }
}

async function checksOf(api: Api, { run }: Outcome, { baseline, options }: Ending): Promise<Check[]> {
  const errors = errorsOf(run);
  if (errors.length > 0) return errors;
  const { minPassRate } = options;
  const checks =
    minPassRate === undefined ? [] : run.summaries.map((summary) => passRateCheck(summary, minPassRate));
  if (!baseline) return checks;
  try {
    return [baselineCheck(await compareWith(api, baseline, run.id, options), options), ...checks];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The run is paid for, so its files are still written.
    return [{ name: 'The baseline can be read', verdict: 'error', reason: error.message }, ...checks];
  }
}

/** Follows a run to its end, shows it, writes the files that were asked for, and gives the exit status. */
export async function concludeRun(connection: Api, ending: Ending): Promise<number> {
  const { id, options, interrupted } = ending;
  await followRun(connection, id, interrupted);
  const api = interrupted.aborted ? connection.despiteInterruption() : connection;
  const outcome = await readOutcome(api, id, options.segment);
  showOutcome(outcome);
  if (interrupted.aborted) {
    print('', fact('Run', id), fact('To go on', `assay resume ${id}`));
    return EXIT.interrupted;
  }

  const checks = await checksOf(api, outcome, ending);
  showChecks(checks);
  print('', fact('Run', id));
  const write = async (label: string, file: string, text: string): Promise<void> => {
    await writeWhole(file, (draft) => writeFile(draft, text));
    print(fact(label, file));
  };
  if (options.json) await write('JSON', options.json, await runFileOf(api, outcome, checks));
  if (options.junit) await write('JUnit', options.junit, await junitOf(api, outcome, checks));
  if (options.markdown) await write('Markdown', options.markdown, markdownOf(outcome, checks));
  if (options.report || isTerminal(process.stdout)) await saveReport(api, id, options.report, options.open);
  return EXIT[verdictOf(checks)];
}
