import { Injectable } from '@nestjs/common';
import { joinSpans, slotsAt } from '#core/datasets/entry-order';
import { positionAt } from '#core/plans/row-selection';
import { planned, type RunPlan } from '#core/plans/run-plan';
import { Database } from '../database/database.ts';
import { Bindings, patternFor, valuesOf } from '../database/sql.ts';
import { cellOf, entriesOf } from '../datasets/version-sql.ts';
import { type DatasetVersion, VersionRepository } from '../datasets/version.repository.ts';
import { packed } from './packed.ts';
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

interface Scan {
  plan: RunPlan;
  expression: (version: DatasetVersion, sql: Bindings) => string;
}

/** Some neighbouring rows of one scan, as a version that holds only them. */
interface Part {
  scan: number;
  version: DatasetVersion;
  size: number;
}

/** `versions` are those of each scan's datasets, in order. */
function* partsOf(scans: readonly Scan[], versions: DatasetVersion[]): Generator<Part> {
  const datasets = scans.flatMap(({ plan }, scan) => plan.datasets.map(({ rows }) => ({ scan, rows })));
  for (const [at, { scan, rows }] of datasets.entries()) {
    const version = planned(versions[at]);
    for (let from = 0; from < rows.count; from += CHUNK) {
      const size = Math.min(CHUNK, rows.count - from);
      const positions = Array.from({ length: size }, (_, offset) => positionAt(rows, from + offset));
      const order = joinSpans(slotsAt(version.order, positions).map((slot) => [slot, 1]));
      yield { scan, size, version: { ...version, order } };
    }
  }
}

function keyIn(column: string, version: DatasetVersion): string {
  if (!version.columns.includes(column)) return 'NULL::text';
  const cell = cellOf(version, column);
  return `CASE WHEN octet_length(${cell}) < 32 THEN ${cell} ELSE ${hashOf(cell)} END`;
}

function holds(text: string, version: DatasetVersion, sql: Bindings): string {
  if (version.columns.length === 0) return 'false';
  const pattern = sql.bind(patternFor(text));
  return version.columns.map((column) => `${cellOf(version, column)} ~ ${pattern}`).join(' OR ');
}

/** Works out one small value for each row of some runs, without their entries' text leaving the database. */
@Injectable()
export class EntryScanner {
  constructor(
    private readonly db: Database,
    private readonly versions: VersionRepository,
  ) {}

  async contentHashes(plan: RunPlan): Promise<string[]> {
    const [hashes] = await this.scan<string>([
      { plan, expression: (version, sql) => hashOf(contentOf(version, sql)) },
    ]);
    return planned(hashes);
  }

  /** Equal for rows with equal text in the column, and null in a dataset that has no such column. */
  columnKeys(
    requests: readonly { plan: RunPlan; column: string }[],
    inFlight: number,
  ): Promise<(string | null)[][]> {
    return this.scan(
      requests.map(({ plan, column }) => ({ plan, expression: (version) => keyIn(column, version) })),
      inFlight,
    );
  }

  /** The rows that have this text in any cell, in any case. */
  readonly rowsContaining = async (
    requests: readonly { plan: RunPlan; text: string }[],
  ): Promise<number[][]> => {
    const lists = await this.scan<boolean>(
      requests.map(({ plan, text }) => ({ plan, expression: (version, sql) => holds(text, version, sql) })),
    );
    return lists.map((matches) => matches.flatMap((matching, row) => (matching ? row : [])));
  };

  private async scan<T>(scans: readonly Scan[], inFlight = 1): Promise<T[][]> {
    const read = async (parts: Part[]): Promise<[Part[], T[][]]> => {
      const select = ({ scan, version }: Part, sql: Bindings): string =>
        `SELECT array_agg(${planned(scans[scan]).expression(version, sql)} ORDER BY position) FROM ${entriesOf(version, sql)} entry`;
      return [parts, await valuesOf<Part, T[]>(this.db, parts, select)];
    };
    const versions = await this.versions.getMany(scans.flatMap(({ plan }) => plan.datasets));
    const lists = scans.map((): T[][] => []);
    for await (const [parts, values] of readAhead(packed(partsOf(scans, versions), CHUNK), read, inFlight))
      for (const [at, { scan }] of parts.entries()) lists[scan]?.push(planned(values[at]));
    return lists.map((chunks) => ([] as T[]).concat(...chunks));
  }
}
