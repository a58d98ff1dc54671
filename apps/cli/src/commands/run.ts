import { quoted, quotedList } from '#core/errors';
import { fillTemplate } from '#core/templates/template';
import type { Api } from '../api/client.ts';
import { withApi } from '../api/connect.ts';
import type { UploadedTable } from '../datasets/upload-table.ts';
import { EXIT, Refusal } from '../exit.ts';
import { EstimateDocument, StartRunDocument, type StartRunInput } from '../generated/api.ts';
import { estimateFacts } from '../output/preview.ts';
import { fact, print } from '../output/terminal.ts';
import { shortened } from '../output/text.ts';
import type { RunOptions } from '../program/options.ts';
import { baselineOf } from '../runs/baseline.ts';
import { concludeRun, prepareOutputs } from '../runs/conclude.ts';
import { findRun } from '../runs/find-run.ts';
import { type PreparedRun, prepareRun } from '../suites/prepare-run.ts';
import { ensureProviders } from '../suites/providers.ts';
import { type Suite, suiteOf } from '../suites/suite.ts';

/** Filled here from this file's own first row: on a shared server, the latest version may be another branch's. */
function firstRowFacts({ preview }: UploadedTable, template: string | undefined): string[] {
  const { columns, rows, promptColumn, expectedColumn } = preview;
  const [cells = []] = rows;
  const cell = (column: string | null): string => cells[columns.indexOf(column ?? '')] ?? '';
  const prompt = template === undefined ? cell(promptColumn) : fillTemplate(template, columns, cell);
  const shown = { 'Prompt 1': prompt, Expected: cell(expectedColumn) };
  return Object.entries(shown).flatMap(([label, text]) => (text ? fact(label, shortened(text, 300)) : []));
}

async function showPreview(
  api: Api,
  suite: Suite,
  { table, columns }: PreparedRun,
  input: StartRunInput,
): Promise<void> {
  const unknown = suite.segments?.find((column) => !columns.includes(column));
  if (unknown !== undefined) {
    throw new Refusal(
      `There is no column ${quoted(unknown)} to segment by. The columns are ${quotedList(columns)}.`,
    );
  }
  const { estimateRun } = await api.ask(EstimateDocument, { input });
  if (table) print(...firstRowFacts(table, suite.settings.promptTemplate));
  print(...estimateFacts(estimateRun, suite.budgetUsd));
}

export async function run(target: string, options: RunOptions): Promise<number> {
  const suite = await suiteOf(target, options);
  if (suite.dataset && suite.agents.length === 0 && !suite.settings.models?.length) {
    throw new Refusal('There is nothing to run. Name a model, as in `--model openai/gpt-5-mini`.');
  }
  if (!options.dryRun) prepareOutputs(options, [target, suite.dataset?.file ?? target]);

  return withApi(async (api, interrupted) => {
    const baseline = await baselineOf(api, options);
    const reuseAnswersFrom = options.reuse === undefined ? undefined : (await findRun(api, options.reuse)).id;
    await ensureProviders(api, options);
    await using undo = new AsyncDisposableStack();
    const prepared = await prepareRun(api, suite, { dryRun: options.dryRun ?? false, undo });
    const input = {
      ...prepared.input,
      rows: options.rows,
      sample: options.sample,
      budgetUsd: suite.budgetUsd,
      reuseAnswersFrom,
    };
    await showPreview(api, suite, prepared, input);
    if (options.dryRun) return EXIT.pass;
    // The run starts, so all that was made for it stays.
    undo.move();
    await prepared.save();
    // Cut short, this call could leave a run that nobody knows of, and so cannot cancel.
    const { id } = (await api.despiteInterruption().ask(StartRunDocument, { input })).startRun;
    return concludeRun(api, { id, baseline, options: { ...options, segment: suite.segments }, interrupted });
  });
}
