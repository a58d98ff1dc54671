import { Injectable } from '@nestjs/common';
import { removeSlots, spansOutside } from '#core/datasets/entry-order';
import { found } from '#core/errors';
import { Database } from '../database/database.ts';
import type { PageRequest } from '../database/pages.ts';
import { Bindings } from '../database/sql.ts';
import { cellOf, entriesOf } from './version-sql.ts';
import type { DatasetVersion } from './version.repository.ts';

export type ChangeKind = 'ADDED' | 'REMOVED' | 'CHANGED';

export interface VersionPair {
  from: DatasetVersion;
  to: DatasetVersion;
}

/** An entry that differs, by its position in each version. */
export interface PositionChange {
  kind: ChangeKind;
  before: number | null;
  after: number | null;
  /** Its place among the changes, from 1. Removed entries come last. */
  number: number;
}

export interface VersionDiff {
  added: number;
  removed: number;
  changed: number;
  /** One more change than the page takes. */
  page: PositionChange[];
}

const ATTACHMENTS = `CASE WHEN attachment_ids = '{}' THEN '' ELSE (
  SELECT string_agg(sha256 || name, '/' ORDER BY place)
  FROM unnest(attachment_ids) WITH ORDINALITY AS attached (id, place) JOIN documents USING (id)) END`;

/** Pairs the entries that an earlier step left single, the nth of each `key` with the nth. */
function pairedBy(key: string, step: string): string {
  const single = (side: string, other: string): string => `(
    SELECT ${side}, ${side}_content, ${side}_asks, ${side}_${key} AS key,
           row_number() OVER (PARTITION BY ${side}_${key} ORDER BY ${side}) AS nth
    FROM ${step} WHERE ${other} IS NULL) ${side}_side`;
  return `${single('before', 'after')} FULL JOIN ${single('after', 'before')} USING (key, nth)`;
}

/**
 * A file that replaces a dataset gives every entry a new slot. So two entries are the same one if they share a slot,
 * else if they share their content, else if they ask the same. A slot that both have, and that is not `edited`, is not read.
 */
function changesOf({ from, to }: VersionPair, edited: number[], sql: Bindings): string {
  const columns = [...new Set([...from.columns, ...to.columns])];
  const asked = to.promptColumn ?? columns[0] ?? '';
  const side = (name: string, version: DatasetVersion, other: DatasetVersion): string => {
    const spans = spansOutside(version.order, removeSlots(other.order, edited));
    const content = [...columns.map((column) => cellOf(version, column)), 'turns::text', ATTACHMENTS];
    return `(
      SELECT slot, position AS ${name}, md5(array_send(ARRAY[${content.join()}]))::uuid AS ${name}_content,
             hashtextextended(${cellOf(version, asked)}, 0) AS ${name}_asks
      FROM ${entriesOf(version, sql, spans)} entry) ${name}_side`;
  };
  const paired = (step: string, condition = 'before IS NOT NULL AND after IS NOT NULL'): string =>
    `SELECT before, after, before_content = after_content AS same FROM ${step} WHERE ${condition}`;
  return `
    WITH by_slot AS (SELECT * FROM ${side('before', from, to)} FULL JOIN ${side('after', to, from)} USING (slot)),
         by_content AS (SELECT * FROM ${pairedBy('content', 'by_slot')}),
         by_prompt AS (SELECT * FROM ${pairedBy('asks', 'by_content')})
    SELECT before, after, CASE WHEN before IS NULL THEN 'ADDED' WHEN after IS NULL THEN 'REMOVED'
                               WHEN same THEN 'UNCHANGED' ELSE 'CHANGED' END AS kind
    FROM (${paired('by_slot')} UNION ALL ${paired('by_content')} UNION ALL ${paired('by_prompt', 'true')}) pairs`;
}

@Injectable()
export class VersionDiffRepository {
  constructor(private readonly db: Database) {}

  async compare(pair: VersionPair, { first, after }: PageRequest): Promise<VersionDiff> {
    const sql = new Bindings();
    const count = (kind: ChangeKind): string => `(SELECT count(*) FROM changes WHERE kind = '${kind}')`;
    const [diff] = await this.db.query<VersionDiff>(
      `WITH changes AS (
         SELECT *, row_number() OVER (ORDER BY after, before) AS number
         FROM (${changesOf(pair, await this.editedBetween(pair), sql)}) pairs WHERE kind <> 'UNCHANGED')
       SELECT ${count('ADDED')} AS added, ${count('REMOVED')} AS removed, ${count('CHANGED')} AS changed,
              (SELECT coalesce(json_agg(changes ORDER BY number), '[]') FROM changes
               WHERE number - ${sql.bind(after ?? 0)}::bigint BETWEEN 1 AND ${sql.bind(first + 1)}) AS page`,
      sql.values,
    );
    return found(diff, 'dataset', pair.to.id);
  }

  /** Of the slots that both versions may have, those that were written between them. It reads only the index. */
  private async editedBetween({ from, to }: VersionPair): Promise<number[]> {
    const starts = [from, to].map(({ order }) =>
      order.reduce((least, [slot]) => Math.min(least, slot), 2 ** 31 - 1),
    );
    const ends = [from, to].map(({ order }) =>
      order.reduce((most, [slot, count]) => Math.max(most, slot + count), 0),
    );
    const rows = await this.db.query<{ slot: number }>(
      `SELECT slot FROM entries WHERE dataset_id = $1 AND slot >= $2 AND slot < $3
         AND version > least($4::int, $5::int) AND version <= greatest($4::int, $5::int)`,
      [to.id, Math.max(...starts), Math.min(...ends), from.version, to.version],
    );
    return rows.map(({ slot }) => slot);
  }
}
