import { Injectable } from '@nestjs/common';
import { cellCountOf } from '#core/plans/cells';
import { planned, type PlannedRun } from '#core/plans/run-plan';
import { RESULT_STATUSES } from '#core/results/result';
import type { ScorerSpec } from '#core/scorers/scorer';
import { modelsOf } from '#core/scorers/scorers';
import { type Columns, type Measure, MEASURES, type ResultColumns } from '#core/summaries/result-columns';
import { Database } from '../database/database.ts';
import { Bindings } from '../database/sql.ts';
import { packed } from './packed.ts';
import { readAhead } from './read-ahead.ts';

interface ScanPace {
  /** About the most numbers that one query reads. */
  numbers: number;
  /** As for `readAhead`. */
  inFlight: number;
}

/** For a runner. As hex its numbers stay under 128 KB, past which V8 is slow to free a string. */
const LIGHT: ScanPace = { numbers: 7000, inFlight: 1 };

/** For a reader who is waiting. It takes more memory. */
export const QUICK: ScanPace = { numbers: 64_000, inFlight: 3 };

export const MEASURE_SQL: Record<Measure, string> = {
  status: `CASE status ${RESULT_STATUSES.map((status, at) => `WHEN '${status}' THEN ${at}`).join(' ')} END`,
  score: 'score',
  passed: 'passed::int',
  latency: 'latency_ms',
  inputTokens: 'input_tokens',
  outputTokens: 'output_tokens',
  cost: 'coalesce(reused_cost_usd, cost_usd)',
};

/** PostgreSQL refuses to read JSON that escapes a NUL. Only numbers are wanted, so the text may be spoilt. */
const VERDICTS = String.raw`replace(scores::text, '\u', '\n')::jsonb`;

const otherScore = (scorer: number): string =>
  `CASE status WHEN 'UNSUPPORTED' THEN 0 ELSE (verdicts -> ${scorer} ->> 'value')::float8 END`;

const hasMetrics = (spec: ScorerSpec): boolean => spec.kind === 'TRANSCRIPTION' || modelsOf(spec).length > 1;

interface Range {
  run: PlannedRun;
  from: number;
  size: number;
}

interface Chunk {
  range: number;
  count: number;
  numbers: Buffer;
  metrics: ResultColumns['metrics'];
}

/** None splits a candidate's trials at an entry. */
function* rangesOf(runs: readonly PlannedRun[], most: number): Generator<Range> {
  for (const run of runs) {
    const total = cellCountOf(run.plan);
    const step = most - (most % run.plan.trials);
    for (let from = 0; from < total; from += step) yield { run, from, size: Math.min(step, total - from) };
  }
}

function queriesFor(
  runs: readonly PlannedRun[],
  measures: readonly Measure[],
  { numbers }: ScanPace,
): Iterable<Range[]> {
  const cells = Math.floor(numbers / (1 + measures.length));
  return packed(rangesOf(runs, cells), cells);
}

function selectOf(
  { run, from, size }: Range,
  measures: readonly Measure[],
  withScorers: boolean,
  sql: Bindings,
): string {
  const scorers = withScorers ? run.plan.scorers : [];
  const others = scorers.slice(1).map((_, at) => otherScore(at + 1));
  const numbers = ['cell', ...measures.map((name) => MEASURE_SQL[name]), ...others].map(
    (value) => `string_agg(float8send(coalesce((${value})::float8, 'NaN')), '')`,
  );
  const metrics = scorers.map((spec, at) =>
    hasMetrics(spec) ? `json_agg(verdicts -> ${at} -> 'metrics')` : 'NULL',
  );
  return `
    SELECT count(*), ${numbers.join(' || ')} AS numbers, json_build_array(${metrics.join()}) AS metrics
    FROM (SELECT *, ${VERDICTS} AS verdicts FROM results
          WHERE run_id = ${sql.bind(run.id)} AND cell >= ${from} AND cell < ${from + size} ORDER BY cell) ordered`;
}

/** `numbers` holds one whole column after another, big-endian. */
function columnsOf({ count, numbers, metrics }: Chunk, measures: readonly Measure[]): ResultColumns {
  const all = new Float64Array(numbers.swap64().buffer, numbers.byteOffset, numbers.length / 8);
  const columns = Array.from({ length: all.length / count }, (_, at) =>
    all.subarray(at * count, (at + 1) * count),
  );
  const named = Object.fromEntries(
    ['cell', ...measures].map((name) => [name, columns.shift()]),
  ) as Columns<Measure>;
  return { ...named, otherScores: columns, metrics };
}

/** Reads results as columns of binary numbers, which costs a small part of reading them as rows. */
@Injectable()
export class ResultScanner {
  constructor(private readonly db: Database) {}

  /** One measure of all these runs' results, a run after another. Small runs share a query. */
  async *measure<Name extends Measure>(
    runs: readonly PlannedRun[],
    name: Name,
  ): AsyncGenerator<[PlannedRun, Columns<Name>]> {
    for (const ranges of queriesFor(runs, [name], LIGHT)) yield* await this.read(ranges, [name], false);
  }

  /** Likewise, all that summaries need. */
  async *everything(runs: readonly PlannedRun[], pace = LIGHT): AsyncGenerator<[PlannedRun, ResultColumns]> {
    for await (const chunks of readAhead(
      queriesFor(runs, MEASURES, pace),
      (ranges) => this.read(ranges, MEASURES, true),
      pace.inFlight,
    ))
      yield* chunks;
  }

  private async read(
    ranges: Range[],
    measures: readonly Measure[],
    withScorers: boolean,
  ): Promise<[PlannedRun, ResultColumns][]> {
    const sql = new Bindings();
    const selects = ranges.map(
      (range, at) =>
        `SELECT ${at} AS range, * FROM (${selectOf(range, measures, withScorers, sql)}) chunk WHERE count > 0`,
    );
    const chunks = await this.db.query<Chunk>(selects.join(' UNION ALL '), sql.values);
    return chunks
      .toSorted((a, b) => a.range - b.range)
      .map((chunk) => [planned(ranges[chunk.range]).run, columnsOf(chunk, measures)]);
  }
}
