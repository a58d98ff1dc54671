import { quoted } from '#core/errors';
import { withAdvice } from '../api/advice.ts';
import type { UploadedTable } from '../datasets/upload-table.ts';
import type { EstimateQuery } from '../generated/api.ts';
import { fact } from './terminal.ts';
import { between, counted, dollars, shortened } from './text.ts';

/** What the server took a file to be. */
export function tableFacts({ file, preview }: UploadedTable, version?: number, template?: string): string[] {
  const { format, encoding, delimiter, sheet, columns, promptColumn, expectedColumn, rowCount, warnings } =
    preview;
  const unusual = [
    sheet && `sheet ${quoted(sheet)}`,
    delimiter && delimiter !== ',' && `cells split at ${quoted(delimiter)}`,
    encoding && !/^utf-?8$/i.test(encoding) && encoding,
  ];
  const about = [counted(rowCount, 'row'), format, ...unusual, version && `version ${version}`].filter(
    Boolean,
  );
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

export function estimateFacts(
  estimate: EstimateQuery['estimateRun'],
  budgetUsd: number | undefined,
): string[] {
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
