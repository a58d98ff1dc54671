import { Injectable } from '@nestjs/common';
import { cellCountOf } from '#core/plans/cells';
import { planned, type PlannedRun } from '#core/plans/run-plan';
import { RESULT_STATUSES } from '#core/results/result';
import type { ScorerSpec } from '#core/scorers/scorer';
import { modelsOf } from '#core/scorers/scorers';
import { type Columns, type Measure, MEASURES, type ResultColumns } from '#core/summaries/result-columns';
import { Database } from '../database/database.ts';
import { Bindings } from '../datasets/version-sql.ts';

/** The most cells that one query reads, which bounds both memory and the time that the event loop is held. */
const CHUNK = 50_000;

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
  numbers: Buffer | null;
  metrics: ResultColumns['metrics'];
}

/** The ranges of each query. None splits a candidate's trials at an entry. */
function* chunksOf(runs: readonly PlannedRun[]): Generator<Range[]> {
  let ranges: Range[] = [];
  let held = 0;
  for (const run of runs) {
    const total = cellCountOf(run.plan);
    const step = CHUNK - (CHUNK % run.plan.trials);
    for (let from = 0; from < total; from += step) {
      const size = Math.min(step, total - from);
      if (held + size > CHUNK) {
        yield ranges;
        [ranges, held] = [[], 0];
      }
      ranges.push({ run, from, size });
      held += size;
    }
  }
  if (ranges.length > 0) yield ranges;
}

/** Reads results as columns of binary numbers, which costs a small part of reading them as rows. */
@Injectable()
export class ResultScanner {
  constructor(private readonly db: Database) {}

  /** One measure of all a run's results. */
  async *measure<Name extends Measure>(run: PlannedRun, name: Name): AsyncGenerator<Columns<Name>> {
    for await (const [, columns] of this.scan([run], [name], false)) yield columns;
  }

  /** All that summaries need. Small runs share a query. */
  everything(runs: readonly PlannedRun[]): AsyncGenerator<[PlannedRun, ResultColumns]> {
    return this.scan(runs, MEASURES, true);
  }

  private async *scan(
    runs: readonly PlannedRun[],
    measures: readonly Measure[],
    withScorers: boolean,
  ): AsyncGenerator<[PlannedRun, ResultColumns]> {
    const names = ['cell', ...measures];
    for (const ranges of chunksOf(runs)) {
      const sql = new Bindings();
      const selects = ranges.map(({ run, from, size }, range) => {
        const scorers = withScorers ? run.plan.scorers : [];
        const others = scorers.slice(1).map((_, at) => otherScore(at + 1));
        const numbers = ['cell', ...measures.map((name) => MEASURE_SQL[name]), ...others].map(
          (value) => `string_agg(float8send(coalesce((${value})::float8, 'NaN')), '')`,
        );
        const metrics = scorers.map((spec, at) =>
          hasMetrics(spec) ? `json_agg(verdicts -> ${at} -> 'metrics')` : 'NULL',
        );
        return `SELECT ${range} AS range, count(*), ${numbers.join(' || ')} AS numbers, json_build_array(${metrics.join()}) AS metrics
                FROM (SELECT *, ${VERDICTS} AS verdicts FROM results
                      WHERE run_id = ${sql.bind(run.id)} AND cell >= ${from} AND cell < ${from + size} ORDER BY cell) ordered`;
      });
      for (const { range, count, numbers, metrics } of await this.db.query<Chunk>(
        selects.join(' UNION ALL '),
        sql.values,
      )) {
        if (!numbers) continue;
        const all = new Float64Array(numbers.swap64().buffer, numbers.byteOffset, numbers.length / 8);
        const columns = Array.from({ length: all.length / count }, (_, at) =>
          all.subarray(at * count, (at + 1) * count),
        );
        const named = Object.fromEntries(names.map((name, at) => [name, columns[at]])) as Columns<Measure>;
        yield [planned(ranges[range]).run, { ...named, otherScores: columns.slice(names.length), metrics }];
      }
    }
  }
}
