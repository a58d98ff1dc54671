import type { DatasetVersion } from './version.repository.ts';

/** The parameters of a statement that is put together from parts. */
export class Bindings {
  readonly values: unknown[] = [];

  bind(value: unknown): string {
    return `$${this.values.push(value)}`;
  }
}

/** A subquery of the rows that a version reads, each with its `position`. */
export function entriesOf({ id, version, order }: DatasetVersion, sql: Bindings): string {
  let next = 1;
  const positions = order.map(([, count]) => (next += count) - count);
  const spans = [order.map(([firstSlot]) => firstSlot), order.map(([, count]) => count), positions];
  return `(
    SELECT first_position + slot - first_slot AS position, entry.*
    FROM unnest(${spans.map((list) => `${sql.bind(list)}::int[]`).join()}) AS span (first_slot, size, first_position),
    LATERAL (SELECT DISTINCT ON (slot) * FROM entries
             WHERE dataset_id = ${sql.bind(id)} AND version <= ${sql.bind(version)}
               AND slot >= first_slot AND slot < first_slot + size
             ORDER BY slot DESC, version DESC) entry)`;
}

/** An entry's text in a column, which is empty where the version has no such column. */
export function cellOf({ columns }: DatasetVersion, column: string): string {
  return columns.includes(column) ? `coalesce(cells ->> ${columns.indexOf(column)}, '')` : "''";
}
