// A run's figures as tables, which the terminal and Markdown both show.
import { between, dollars, duration, percent, score, signed, whole } from '#core/figures';
import type { Interval } from '#core/statistics/intervals';
import type {
  ComparisonFieldsFragment,
  RunComparisonFieldsFragment,
  SummaryFieldsFragment,
} from '../generated/api.ts';
import type { Check } from '../runs/gate.ts';
import type { Segments } from '../runs/outcome.ts';
import type { Table } from './terminal.ts';
import { shortened } from './text.ts';

type Summary = SummaryFieldsFragment;

interface Column {
  title: string;
  numeric?: boolean;
  cell: (summary: Summary, at: number) => string;
}

const BAR_WIDTH = 21;
const SEGMENTS_SHOWN = 20;

/** The interval and the mean on a line from 0 to 1. */
function bar(mean: number | null, interval: Interval | null): string {
  if (mean === null) return '';
  const place = (value: number): number => Math.round(value * (BAR_WIDTH - 1));
  const inside = (at: number): boolean =>
    interval !== null && at >= place(interval.low) && at <= place(interval.high);
  return Array.from({ length: BAR_WIDTH }, (_, at) =>
    at === place(mean) ? '●' : inside(at) ? '━' : '·',
  ).join('');
}

const COLUMNS = {
  rank: { title: '#', numeric: true, cell: (_, at) => String(at + 1) },
  candidate: { title: 'Candidate', cell: ({ candidate }) => candidate.label },
  score: { title: 'Score', numeric: true, cell: ({ meanScore }) => score(meanScore) },
  interval: { title: '95% interval', cell: ({ meanScoreInterval }) => between(meanScoreInterval, score) },
  bar: {
    title: `0${'1'.padStart(BAR_WIDTH - 1)}`,
    cell: (summary) => bar(summary.meanScore, summary.meanScoreInterval),
  },
  passRate: { title: 'Passed', numeric: true, cell: ({ passRate }) => percent(passRate) },
  passInterval: { title: '95% interval', cell: ({ passRateInterval }) => between(passRateInterval, percent) },
  counted: {
    title: 'Counted',
    numeric: true,
    cell: ({ counted, total }) => `${whole(counted)}/${whole(total)}`,
  },
  cost: { title: 'Cost', numeric: true, cell: ({ costUsd }) => dollars(costUsd) },
  latency: { title: 'Latency', numeric: true, cell: ({ meanLatencyMs }) => duration(meanLatencyMs) },
} satisfies Record<string, Column>;

export type ColumnName = keyof typeof COLUMNS;

export function scoreboard(summaries: Summary[], without: ColumnName[]): Table {
  const unpriced = summaries.every(({ costUsd }) => costUsd === null);
  const columns: Column[] = Object.entries(COLUMNS)
    .filter(([name]) => !without.includes(name as ColumnName) && !(unpriced && name === 'cost'))
    .map(([, column]) => column);
  return { columns, rows: summaries.map((summary, at) => columns.map(({ cell }) => cell(summary, at))) };
}

/** A row for each value, and a column of mean scores for each candidate, numbered as on the scoreboard. */
export function segmentTable({ column, values }: Segments, ranked: Summary[]): Table {
  const rows = values.slice(0, SEGMENTS_SHOWN).map(({ value, summaries }) => [
    value || '(empty)',
    ...ranked.map(({ candidate }) => {
      const found = summaries.find((summary) => summary.candidate.id === candidate.id);
      return found ? `${score(found.meanScore)} (n=${whole(found.counted)})` : score(null);
    }),
  ]);
  if (values.length > SEGMENTS_SHOWN) rows.push(['(rarer values left out)']);
  return { columns: [{ title: `By ${column}` }, ...ranked.map((_, at) => ({ title: `#${at + 1}` }))], rows };
}

function changeTable(comparisons: ComparisonFieldsFragment[]): Table {
  return {
    columns: [
      { title: 'Against the baseline' },
      { title: 'Change', numeric: true },
      { title: '95% interval' },
      { title: 'Entries', numeric: true },
    ],
    rows: comparisons.map(({ a, b, difference, interval, pairedEntries }) => [
      a.label === b.label ? b.label : `${a.label} → ${b.label}`,
      signed(difference),
      between(interval, signed),
      whole(pairedEntries),
    ]),
  };
}

function regressionTable({ regressions, comparisons }: RunComparisonFieldsFragment): Table {
  const several = comparisons.length > 1;
  return {
    columns: [
      { title: `Got worse (${regressions.nodes.length} of ${whole(regressions.totalCount)})` },
      { title: 'Was', numeric: true },
      { title: 'Now', numeric: true },
      ...(several ? [{ title: 'Candidate' }] : []),
    ],
    rows: regressions.nodes.map(({ entry, candidate, baselineScore, score: now }) => [
      `Row ${entry.position}: ${shortened(entry.prompt ?? entry.cells[0]?.value ?? '', 40)}`,
      score(baselineScore),
      score(now),
      ...(several ? [candidate.label] : []),
    ]),
  };
}

/** The change of each candidate since the baseline, and the rows that got worst. */
export function baselineTables(checks: Check[]): Table[] {
  return checks
    .flatMap(({ comparison }) =>
      comparison ? [changeTable(comparison.comparisons), regressionTable(comparison)] : [],
    )
    .filter(({ rows }) => rows.length > 0);
}
