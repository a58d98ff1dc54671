import { dollars, score, whole } from '#core/figures';
import type { ListedRunFragment } from '../generated/api.ts';
import { nameOf } from '../runs/outcome.ts';
import { layOut, terminalWidth, widthOf } from './terminal.ts';
import { shortened } from './text.ts';

const COLUMNS = [
  { title: 'Run' },
  { title: 'Evaluation' },
  { title: 'Status' },
  { title: 'Best', numeric: true },
  { title: 'Started' },
  { title: 'Results', numeric: true },
  { title: 'Cost', numeric: true },
  { title: 'Best candidate' },
];
const ALWAYS_SHOWN = 4;

/** Swedish dates are ISO's, in local time. */
const localTime = (time: string): string => new Date(time).toLocaleString('sv-SE').slice(0, 16);

/** One line for each run, with as many columns as fit. */
export function runList(runs: ListedRunFragment[]): string[] {
  const rows = runs.map((run) => [
    run.id,
    shortened(nameOf(run), 24),
    run.status.toLowerCase(),
    score(run.summaries[0]?.meanScore ?? null),
    localTime(run.createdAt),
    `${whole(run.done)}/${whole(run.total)}${run.partial ? ' (slice)' : ''}`,
    dollars(run.costUsd),
    shortened(run.summaries[0]?.candidate.label ?? '', 48),
  ]);
  for (let shown = COLUMNS.length; ; shown--) {
    const lines = layOut({
      columns: COLUMNS.slice(0, shown),
      rows: rows.map((cells) => cells.slice(0, shown)),
    });
    if (widthOf(lines) <= terminalWidth() || shown === ALWAYS_SHOWN) return lines;
  }
}
