import { type PlacedSpan, placedSpans } from '#core/datasets/entry-order';
import type { Bindings } from '../database/sql.ts';
import type { DatasetVersion } from './version.repository.ts';

/** Each `->>` unpacks a compressed row anew. From this many columns it pays to do so once, with `#>`. */
const WIDE = 8;

/** A subquery of the rows that a version reads, or of those in some of its spans, each with its `position`. */
export function entriesOf(
  { id, version, order, columns }: DatasetVersion,
  sql: Bindings,
  spans: readonly PlacedSpan[] = placedSpans(order),
): string {
  const lists = [0, 1, 2].map((at) => `${sql.bind(spans.map((span) => span[at]))}::int[]`);
  const cells = columns.length < WIDE ? 'cells' : "cells #> '{}'";
  return `(
    SELECT first_position + slot - first_slot AS position, slot, ${cells} AS cells, attachment_ids, turns
    FROM unnest(${lists.join()}) AS span (first_slot, size, first_position),
    LATERAL (SELECT DISTINCT ON (slot) * FROM entries
             WHERE dataset_id = ${sql.bind(id)} AND version <= ${sql.bind(version)}
               AND slot >= first_slot AND slot < first_slot + size
             ORDER BY slot DESC, version DESC) entry
    OFFSET 0)`;
}

/** An entry's text in a column, which is empty where the version has no such column. */
export function cellOf({ columns }: DatasetVersion, column: string): string {
  return columns.includes(column) ? `coalesce(cells ->> ${columns.indexOf(column)}, '')` : "''";
}
