import { cellReader, type EntryContent } from '#core/datasets/dataset';
import { cellAddress } from '#core/plans/cells';
import { promptFor } from '#core/plans/prompts';
import { type PlanDataset, planned, type RunPlan } from '#core/plans/run-plan';
import type { CellResult } from '#core/results/result';
import { BOM, csvLines, type CsvValue } from './csv-writer.ts';

export interface ExportedResult {
  result: CellResult & { reusedCostUsd: number | null };
  entry: EntryContent & { shape: PlanDataset; position: number };
  /** The names of the entry's files. */
  attachments: string[];
}

type Pages = AsyncIterable<ExportedResult[]>;
type Field = (exported: ExportedResult, plan: RunPlan) => CsvValue;

const candidateOf = ({ result }: ExportedResult, plan: RunPlan): RunPlan['candidates'][number] =>
  planned(plan.candidates[cellAddress(plan, result.cell).candidate]);

/** What both formats hold, under the API's own names. */
const FIELDS = Object.entries<Field>({
  dataset: ({ entry }) => entry.shape.name,
  datasetVersion: ({ entry }) => entry.shape.version,
  position: ({ entry }) => entry.position,
  candidate: (exported, plan) => candidateOf(exported, plan).label,
  agent: (exported, plan) => candidateOf(exported, plan).agent?.name ?? null,
  model: (exported, plan) => candidateOf(exported, plan).model,
  trial: ({ result }, plan) => cellAddress(plan, result.cell).trial + 1,
  status: ({ result }) => result.status,
  prompt: ({ entry }, plan) => promptFor(plan.promptTemplate, entry.shape, entry),
  expected: ({ entry }) =>
    entry.shape.expectedColumn === null ? null : cellReader(entry.shape, entry)(entry.shape.expectedColumn),
  answer: ({ result }) => result.answer,
  score: ({ result }) => result.score,
  passed: ({ result }) => result.passed,
  error: ({ result }) => result.error,
  stopReason: ({ result }) => (result.answer === null ? null : (result.details.stopReason ?? 'COMPLETE')),
  latencyMs: ({ result }) => result.latencyMs,
  inputTokens: ({ result }) => result.answerSpend.inputTokens,
  outputTokens: ({ result }) => result.answerSpend.outputTokens,
  costUsd: ({ result }) => result.reusedCostUsd ?? result.answerSpend.costUsd,
  judgeCostUsd: ({ result }) => result.judgeSpend.costUsd,
});

export async function* resultsAsJsonl(plan: RunPlan, pages: Pages): AsyncGenerator<string> {
  function lineOf(exported: ExportedResult): string {
    const { result, entry, attachments } = exported;
    const fields = FIELDS.map(([name, read]) => `"${name}":${JSON.stringify(read(exported, plan))}`);
    const rest = JSON.stringify({
      scores: result.scores,
      cells: Object.fromEntries(entry.shape.columns.map((column, at) => [column, entry.cells[at] ?? ''])),
      turns: entry.turns,
      attachments,
      deliveries: result.details.deliveries,
      steps: result.details.steps,
      reusedFrom: result.details.reusedFrom,
    });
    return `{${fields.join()},${rest.slice(1)}\n`;
  }
  for await (const page of pages) yield page.map(lineOf).join('');
}

/** Scorers' and entries' columns are prefixed, so that no name stands twice. */
export async function* resultsAsCsv(plan: RunPlan, pages: Pages): AsyncGenerator<string> {
  const columns = [...new Set(plan.datasets.flatMap((dataset) => dataset.columns))];
  const placesIn = new Map(
    plan.datasets.map((dataset) => [dataset, columns.map((column) => dataset.columns.indexOf(column))]),
  );
  yield (
    BOM +
    csvLines([
      [
        ...FIELDS.map(([name]) => name),
        ...plan.scorers.flatMap(({ name }) => [`score: ${name}`, `reason: ${name}`]),
        'attachments',
        ...columns.map((column) => `entry: ${column}`),
      ],
    ])
  );
  function lineOf(exported: ExportedResult): CsvValue[] {
    const { result, entry, attachments } = exported;
    const values = FIELDS.map(([, read]) => read(exported, plan));
    for (const at of plan.scorers.keys()) values.push(result.scores[at]?.value, result.scores[at]?.reason);
    values.push(attachments.join('\n'));
    for (const at of planned(placesIn.get(entry.shape))) values.push(entry.cells[at]);
    return values;
  }
  for await (const page of pages) yield csvLines(page.map(lineOf));
}
