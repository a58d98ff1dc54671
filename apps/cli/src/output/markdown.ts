import { type Check, verdictOf } from '../runs/gate.ts';
import { headlineOf, type Outcome, remarksOn } from '../runs/outcome.ts';
import { baselineTables, scoreboard, segmentTable } from './scoreboard.ts';
import type { Table } from './terminal.ts';
import { oneLine } from './text.ts';

/** Text that makes no markup, link or mention. No escape stops a mention, so a word joiner does. */
export function escapeMarkdown(text: string): string {
  return oneLine(text)
    .trim()
    .replace(/[\\`*_[\]<>|~&#$]|^[-+](?!\d)|:(?=\/\/)|(?<=www)\.|(?<=^\d+)[.)](?= )/gi, '\\$&')
    .replaceAll('@', '@\u2060');
}

function table({ columns, rows }: Table): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [
    line(columns.map(({ title }) => escapeMarkdown(title))),
    line(columns.map(({ numeric }) => (numeric ? '--:' : ':--'))),
    ...rows.map((cells) => line(cells.map(escapeMarkdown))),
  ].join('\n');
}

export function markdownOf(outcome: Outcome, checks: Check[]): string {
  const { run, segments, recommendation } = outcome;
  const blocks = [
    `## ${checks.length > 0 ? `${verdictOf(checks).toUpperCase()} · ` : ''}${escapeMarkdown(headlineOf(outcome))}`,
    checks
      .map(({ verdict, reason }) => `- **${verdict.toUpperCase()}** ${escapeMarkdown(reason)}`)
      .join('\n'),
    escapeMarkdown(recommendation ?? ''),
    table(scoreboard(run.summaries, ['bar'])),
    ...baselineTables(checks).map(table),
    ...segments.map((segment) => table(segmentTable(segment, run.summaries))),
    ...remarksOn(outcome).map((remark) => `> ${escapeMarkdown(remark)}`),
    `Assay run \`${run.id}\``,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
