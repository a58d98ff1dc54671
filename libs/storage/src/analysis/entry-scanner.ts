import { Injectable } from '@nestjs/common';
import { type EntryOrder, slotsAt } from '#core/datasets/entry-order';
import { positionAt } from '#core/plans/row-selection';
import { planned, type RunPlan } from '#core/plans/run-plan';
import { Database } from '../database/database.ts';
import { Bindings, patternFor } from '../database/sql.ts';
import { cellOf, entriesOf } from '../datasets/version-sql.ts';
import { type DatasetVersion, VersionRepository } from '../datasets/version.repository.ts';
import { readAhead } from './read-ahead.ts';

const CHUNK = 25_000;

const hashOf = (text: string): string => `left(encode(sha256(convert_to(${text}, 'UTF8')), 'hex'), 32)`;

const ATTACHMENTS = `CASE WHEN attachment_ids <> '{}' THEN (
  SELECT string_agg((SELECT sha256 FROM documents WHERE id = attached), ',' ORDER BY place)
  FROM unnest(attachment_ids) WITH ORDINALITY AS listed (attached, place)) END`;

/**
 * An entry's cells, files and turns. The order of columns, empty cells and the names of the prompt column, the
 * expected column and the files make no difference. Baseline files hold these hashes, so this may never change.
 */
function contentOf(version: DatasetVersion, sql: Bindings): string {
  const { columns, promptColumn, expectedColumn } = version;
  const names = columns.map((name) =>
    name === promptColumn ? 'prompt' : name === expectedColumn ? 'expected' : `:${name}`,
  );
  const cells = columns.map((_, at) => `nullif(cells ->> ${at}, '')`);
  const named = `jsonb_strip_nulls(jsonb_object(${sql.bind(names)}::text[], ARRAY[${cells.join()}]::text[]))`;
  return `concat(${named}, ${ATTACHMENTS}, turns)`;
}

function spansOf(slots: readonly number[]): EntryOrder {
  const spans: EntryOrder = [];
  for (const slot of slots) {
    const last = spans.at(-1);
    if (last && last[0] + last[1] === slot) last[1]++;
    else spans.push([slot, 1]);
  }
  return spans;
}

/** A run's rows in order, as versions that each hold only a query's worth of them. */
function* partsOf({ datasets }: RunPlan, versions: DatasetVersion[]): Generator<DatasetVersion> {
  for (const [at, version] of versions.entries()) {
    const { rows } = planned(datasets[at]);
    for (let from = 0; from < rows.count; from += CHUNK) {
      const length = Math.min(CHUNK, rows.count - from);
      const positions = Array.from({ length }, (_, offset) => positionAt(rows, from + offset));
      yield { ...version, order: spansOf(slotsAt(version.order, positions)) };
    }
  }
}

/** Works out one small value for each row of a run, without its entries' text leaving the database. */
@Injectable()
export class EntryScanner {
  constructor(
    private readonly db: Database,
    private readonly versions: VersionRepository,
  ) {}

  contentHashes(plan: RunPlan): Promise<string[]> {
    return this.scan(plan, (version, sql) => hashOf(contentOf(version, sql)));
  }

  /** Equal for rows with equal text in the column, and null in a dataset that has no such column. */
  columnKeys(plan: RunPlan, column: string, inFlight: number): Promise<(string | null)[]> {
    const keyOf = (version: DatasetVersion): string => {
      if (!version.columns.includes(column)) return 'NULL::text';
      const cell = cellOf(version, column);
      return `CASE WHEN octet_length(${cell}) < 32 THEN ${cell} ELSE ${hashOf(cell)} END`;
    };
    return this.scan(plan, keyOf, inFlight);
  }

  /** The rows that have this text in any cell, in any case. */
  async rowsContaining(plan: RunPlan, text: string): Promise<number[]> {
    const matches = await this.scan<boolean>(plan, (version, sql) => {
      if (version.columns.length === 0) return 'false';
      const pattern = sql.bind(patternFor(text));
      return version.columns.map((column) => `${cellOf(version, column)} ~ ${pattern}`).join(' OR ');
    });
    return matches.flatMap((matching, row) => (matching ? row : []));
  }

  private async scan<T>(
    plan: RunPlan,
    valueOf: (version: DatasetVersion, sql: Bindings) => string,
    inFlight = 1,
  ): Promise<T[]> {
    const read = async (part: DatasetVersion): Promise<T[]> => {
      const sql = new Bindings();
      const [chunk] = await this.db.query<{ list: T[] }>(
        `SELECT array_to_json(array_agg(${valueOf(part, sql)} ORDER BY position)) AS list FROM ${entriesOf(part, sql)} entry`,
        sql.values,
      );
      return planned(chunk).list;
    };
    const parts = partsOf(plan, await this.versions.getMany(plan.datasets));
    const chunks: T[][] = [];
    for await (const chunk of readAhead(parts, read, inFlight)) chunks.push(chunk);
    return ([] as T[]).concat(...chunks);
  }
}
