import type { Verdict } from '../exit.ts';
import type { SummaryFieldsFragment } from '../generated/api.ts';
import type { Check } from '../runs/gate.ts';
import { headlineOf, type Outcome, remarksOn } from '../runs/outcome.ts';
import { baselineTables, type ColumnName, scoreboard, segmentTable } from './scoreboard.ts';
import { layOut, print, type Style, styled, terminalWidth, widthOf, wrapped } from './terminal.ts';

const COLOURS: Record<Verdict, Style> = { pass: 'green', fail: 'red', error: 'red', inconclusive: 'yellow' };

/** In the order in which a narrow terminal gives them up. */
const OPTIONAL: ColumnName[] = ['passInterval', 'latency', 'bar', 'cost'];

function fittedScoreboard(summaries: SummaryFieldsFragment[]): string[] {
  if (terminalWidth() === Infinity) return layOut(scoreboard(summaries, ['bar']));
  for (let dropped = 0; ; dropped++) {
    const lines = layOut(scoreboard(summaries, OPTIONAL.slice(0, dropped)));
    if (widthOf(lines) <= terminalWidth() || dropped === OPTIONAL.length) return lines;
  }
}

export function showChecks(checks: Check[]): void {
  for (const table of baselineTables(checks)) print('', ...layOut(table));
  const width = widthOf(checks.map(({ verdict }) => verdict)) + 2;
  const lines = checks.map(
    ({ verdict, reason }) =>
      styled(COLOURS[verdict], verdict.toUpperCase().padEnd(width)) + styled([], wrapped(reason, width)),
  );
  if (lines.length > 0) print('', ...lines);
}

export function showOutcome(outcome: Outcome): void {
  const { run, segments } = outcome;
  print('', styled('bold', wrapped(headlineOf(outcome))), '', ...fittedScoreboard(run.summaries));
  for (const segment of segments) print('', ...layOut(segmentTable(segment, run.summaries)));
  const remarks = remarksOn(outcome).map((remark) => styled('yellow', wrapped(remark)));
  if (remarks.length > 0) print('', ...remarks);
  if (outcome.recommendation) print('', styled('bold', wrapped(outcome.recommendation)));
}
