import { quoted } from '#core/errors';
import { between, counted, dollars } from '#core/figures';
import { fillTemplate } from '#core/templates/template';
import { withAdvice } from '../api/advice.ts';
import type { UploadedTable } from '../datasets/upload-table.ts';
import type { Estimate } from '../runs/estimate.ts';
import { fact } from './terminal.ts';
import { shortened } from './text.ts';

/** What the server took a file to be. */
export function tableFacts({ file, preview, attached }: UploadedTable, template?: string): string[] {
  const { format, encoding, delimiter, sheet, columns, promptColumn, expectedColumn, rowCount, warnings } =
    preview;
  const unusual = [
    sheet && `sheet ${quoted(sheet)}`,
    delimiter && delimiter !== ',' && `cells split at ${quoted(delimiter)}`,
    encoding && !/^utf-?8$/i.test(encoding) && encoding,
  ];
  const about = [
    counted(rowCount, 'row'),
    attached > 0 ? counted(attached, 'attachment') : format,
    ...unusual,
  ].filter(Boolean);
  const role = (column: string): string => {
    const name = column === promptColumn ? 'prompt' : column === expectedColumn ? 'expected' : undefined;
    return name && name !== column.toLowerCase() ? `${column} (${name})` : column;
  };
  return [
    fact('Dataset', `${file}: ${about.join(', ')}`),
    fact('Columns', shortened(columns.map(role).join(', '), 300)),
    // The server saw the file by itself, so it may ask for a template that the run has.
    ...warnings
      .filter((warning) => !(template && warning.includes('need a template')))
      .map((warning) => fact('Warning', withAdvice(warning))),
  ];
}

/** Filled here from this file's own first row: on a shared server, the latest version may be another branch's. */
export function firstRowFacts({ preview }: UploadedTable, template: string | undefined): string[] {
  const { columns, rows, promptColumn, expectedColumn } = preview;
  const [cells = []] = rows;
  const cell = (column: string | null): string => cells[columns.indexOf(column ?? '')] ?? '';
  const prompt = template === undefined ? cell(promptColumn) : fillTemplate(template, columns, cell);
  const shown = { 'Prompt 1': prompt, Expected: cell(expectedColumn) };
  return Object.entries(shown).flatMap(([label, text]) => (text ? fact(label, shortened(text, 300)) : []));
}

export function estimateFacts(estimate: Estimate, budgetUsd: number | undefined): string[] {
  const { answerCalls, judgeCalls, costUsd, unpricedModels } = estimate;
  const calls =
    counted(answerCalls, 'answer') + (judgeCalls > 0 ? ` and up to ${counted(judgeCalls, 'verdict')}` : '');
  const range = costUsd?.high === 0 ? 'at no cost' : `for ${between(costUsd, dollars)}`;
  const unpriced = unpricedModels.length > 0 ? `. No price is known for ${unpricedModels.join(', ')}` : '';
  const lines = [fact('Estimate', `${calls}${costUsd ? `, ${range}` : ''}${unpriced}`)];
  if (budgetUsd === undefined) return lines;
  const short = costUsd !== null && costUsd.low > budgetUsd;
  return [...lines, fact('Budget', dollars(budgetUsd) + (short ? ', so the run will probably pause' : ''))];
}
