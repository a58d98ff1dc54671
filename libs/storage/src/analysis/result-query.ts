import type { ResultStatus } from '#core/results/result';
import type { PageRequest } from '../database/pages.ts';
import { Bindings, patternFor } from '../database/sql.ts';
import { MEASURE_SQL } from './result-scanner.ts';

const SORT_KEYS = {
  SCORE_ASC: 'score',
  SCORE_DESC: '-score',
  LATENCY_DESC: '-latency_ms',
  COST_DESC: `-${MEASURE_SQL.cost}`,
};

export type ResultOrder = 'POSITION' | keyof typeof SORT_KEYS;

/** Which of a run's results are wanted. What is left out does not narrow them. */
export interface ResultQuery {
  runId: string;
  candidate?: number | null;
  status?: ResultStatus | null;
  passed?: boolean | null;
  minScore?: number | null;
  maxScore?: number | null;
  overridden?: boolean | null;
  /** Both ends included. */
  cells?: { first: number; last: number } | null;
  /** Each is a candidate's `trials` neighbouring cells at one entry. */
  tries?: { numbers: number[]; trials: number } | null;
  /** Text in the answer or the error, or else the result is at one of these rows. */
  search?: { text: string; rows: number[] } | null;
  orderBy?: ResultOrder;
}

const LAST_CELL = 2 ** 31 - 1;

function given<T>(value: T | null | undefined, condition: (value: T) => string): string[] {
  return value === null || value === undefined ? [] : [condition(value)];
}

/** The conditions that hold for `run_tallies` as for `results`. */
function tallied({ runId, candidate, status }: ResultQuery, sql: Bindings): string {
  return [
    `run_id = ${sql.bind(runId)}`,
    ...given(candidate, (value) => `candidate = ${sql.bind(value)}`),
    ...given(status, (value) => `status = ${sql.bind(value)}`),
  ].join(' AND ');
}

function untallied(query: ResultQuery, sql: Bindings): string[] {
  return [
    ...given(query.passed, (value) => `passed = ${sql.bind(value)}`),
    ...given(query.minScore, (value) => `score >= ${sql.bind(value)}`),
    ...given(query.maxScore, (value) => `score <= ${sql.bind(value)}`),
    ...given(query.cells, ({ first, last }) => `cell BETWEEN ${first} AND ${last}`),
    ...given(query.tries, ({ numbers, trials }) => `cell / ${trials} = ANY (${sql.bind(numbers)}::int[])`),
    ...given(
      query.overridden,
      (value) =>
        `(cell IN (SELECT cell FROM overrides WHERE run_id = ${sql.bind(query.runId)})) = ${sql.bind(value)}`,
    ),
    ...given(query.search, ({ text, rows }) => {
      const inText = `concat(answer, E'\\n', error) ~ ${sql.bind(patternFor(text))}`;
      return `(entry_row = ANY (${sql.bind(rows)}::int[]) OR ${inText})`;
    }),
  ];
}

/** Whether it asks for all of a run's results, by position. */
export function isPlain(query: ResultQuery): boolean {
  const { candidate, status, orderBy = 'POSITION' } = query;
  return (
    orderBy === 'POSITION' &&
    (candidate ?? status ?? null) === null &&
    untallied(query, new Bindings()).length === 0
  );
}

export function matching(query: ResultQuery, sql: Bindings): string {
  return [tallied(query, sql), ...untallied(query, sql)].join(' AND ');
}

export function countOf(query: ResultQuery, sql: Bindings): string {
  const where = tallied(query, sql);
  const others = untallied(query, sql);
  if (others.length === 0) return `SELECT coalesce(sum(count), 0) FROM run_tallies WHERE ${where}`;
  return `SELECT count(*) FROM results WHERE ${[where, ...others].join(' AND ')}`;
}

/** Selects the cells of a page and one more, in order. */
export function cellsOf(query: ResultQuery & PageRequest, sql: Bindings): string {
  const { orderBy = 'POSITION', first } = query;
  const after = Math.min(query.after ?? -1, LAST_CELL);
  const limit = `LIMIT ${first + 1}`;
  if (orderBy !== 'POSITION') {
    const key = `coalesce((${SORT_KEYS[orderBy]})::float8, 'Infinity'), cell`;
    const beyond = given(
      query.after,
      () =>
        `(${key}) > (SELECT ${key} FROM results WHERE run_id = ${sql.bind(query.runId)} AND cell = ${after})`,
    );
    return `SELECT cell FROM results WHERE ${[matching(query, sql), ...beyond].join(' AND ')} ORDER BY ${key} ${limit}`;
  }
  if ((query.candidate ?? query.status ?? null) === null)
    return `SELECT cell FROM results WHERE ${matching(query, sql)} AND cell > ${after} ORDER BY cell ${limit}`;

  // A page from each candidate and status that has results, merged: as quick for a rare status as for a common one.
  const [index, group] = ['candidate, status, run_id, cell', 't.candidate, t.status, t.run_id'];
  const inGroup = [
    `(${index}) > (${group}, ${after})`,
    `(${index}) <= (${group}, ${LAST_CELL})`,
    ...untallied(query, sql),
  ];
  return `SELECT cell FROM (SELECT * FROM run_tallies WHERE ${tallied(query, sql)} AND count > 0) t,
          LATERAL (SELECT cell FROM results WHERE ${inGroup.join(' AND ')} ORDER BY ${index} ${limit}) page
          ORDER BY cell ${limit}`;
}
