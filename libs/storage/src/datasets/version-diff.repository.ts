import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';
import type { PageRequest } from '../database/pages.ts';
import { Bindings, cellOf, entriesOf } from './version-sql.ts';
import type { DatasetVersion } from './version.repository.ts';

export type ChangeKind = 'ADDED' | 'REMOVED' | 'CHANGED';
export type ChangeCounts = Partial<Record<ChangeKind | 'UNCHANGED', number>>;

export interface VersionPair {
  from: DatasetVersion;
  to: DatasetVersion;
}

/** An entry that differs, by its position in each version. */
export interface PositionChange {
  kind: ChangeKind;
  before: number | null;
  after: number | null;
}

const ATTACHMENTS = `CASE WHEN attachment_ids = '{}' THEN '' ELSE (
  SELECT string_agg(sha256 || name, '/' ORDER BY place)
  FROM unnest(attachment_ids) WITH ORDINALITY AS attached (id, place) JOIN documents USING (id)) END`;

const digestOf = (texts: string[]): string => `md5(ARRAY[${texts.join()}]::text[]::text)::uuid`;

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
 * else if they share their content, else if they ask the same.
 */
function changesOf({ from, to }: VersionPair, sql: Bindings): string {
  const columns = [...new Set([...from.columns, ...to.columns])];
  const asked = to.promptColumn ?? columns[0] ?? '';
  const side = (name: string, version: DatasetVersion): string => `(
    SELECT slot, position AS ${name},
           ${digestOf([...columns.map((column) => cellOf(version, column)), 'turns::text', ATTACHMENTS])} AS ${name}_content,
           ${digestOf([cellOf(version, asked)])} AS ${name}_asks
    FROM ${entriesOf(version, sql)} entry) ${name}_side`;
  const paired = (step: string, condition = 'before IS NOT NULL AND after IS NOT NULL'): string =>
    `SELECT before, after, before_content = after_content AS same FROM ${step} WHERE ${condition}`;
  return `
    WITH by_slot AS (SELECT * FROM ${side('before', from)} FULL JOIN ${side('after', to)} USING (slot)),
         by_content AS (SELECT * FROM ${pairedBy('content', 'by_slot')}),
         by_prompt AS (SELECT * FROM ${pairedBy('asks', 'by_content')})
    SELECT before, after, CASE WHEN before IS NULL THEN 'ADDED' WHEN after IS NULL THEN 'REMOVED'
                               WHEN same THEN 'UNCHANGED' ELSE 'CHANGED' END AS kind
    FROM (${paired('by_slot')} UNION ALL ${paired('by_content')} UNION ALL ${paired('by_prompt', 'true')}) pairs`;
}

@Injectable()
export class VersionDiffRepository {
  constructor(private readonly db: Database) {}

  async counts(pair: VersionPair): Promise<ChangeCounts> {
    const sql = new Bindings();
    const rows = await this.db.query<{ kind: string; count: number }>(
      `SELECT kind, count(*) FROM (${changesOf(pair, sql)}) changes GROUP BY kind`,
      sql.values,
    );
    return Object.fromEntries(rows.map(({ kind, count }) => [kind, count]));
  }

  /** One more change than the page takes, each with its number from 1. Removed entries come last. */
  changes(
    pair: VersionPair,
    { first, after }: PageRequest,
  ): Promise<(PositionChange & { number: number })[]> {
    const sql = new Bindings();
    return this.db.query(
      `SELECT *, row_number() OVER (ORDER BY after, before) AS number
       FROM (${changesOf(pair, sql)}) changes WHERE kind <> 'UNCHANGED'
       ORDER BY number OFFSET ${sql.bind(after ?? 0)} LIMIT ${sql.bind(first + 1)}`,
      sql.values,
    );
  }
}
