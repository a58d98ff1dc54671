import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';
import type { PageRequest } from '../database/pages.ts';
import { Bindings, cellOf, entriesOf } from './version-sql.ts';
import type { DatasetVersion } from './version.repository.ts';

export interface EntryFilter {
  search?: string | null;
  where?: { column: string; value: string }[] | null;
  hasAttachments?: boolean | null;
}

export interface EntrySearch {
  version: DatasetVersion;
  filter: EntryFilter;
}

/** Matches the text in either case, whatever the database's locale knows of letters. */
function patternFor(text: string): string {
  return text.replace(/[\p{L}!-/:-@[-`{-~]/gu, (char) => {
    if (!/\p{L}/u.test(char)) return `\\${char}`;
    return `[${[char, char.toLowerCase(), char.toUpperCase()].filter((one) => one.length === char.length).join('')}]`;
  });
}

function matching({ version, filter }: EntrySearch, sql: Bindings): string {
  const { search, where, hasAttachments } = filter;
  const conditions = (where ?? []).map(
    ({ column, value }) => `${cellOf(version, column)} = ${sql.bind(value)}`,
  );
  if (typeof hasAttachments === 'boolean')
    conditions.push(`(attachment_ids <> '{}') = ${sql.bind(hasAttachments)}`);
  if (search) {
    conditions.push(`EXISTS (
      SELECT FROM (SELECT jsonb_array_elements_text(cells)
                   UNION ALL SELECT turn ->> 'content' FROM json_array_elements(turns) turn) texts (text)
      WHERE text ~ ${sql.bind(patternFor(search))})`);
  }
  return `${entriesOf(version, sql)} entry WHERE ${['true', ...conditions].join(' AND ')}`;
}

/** Each of these reads through its versions, all of them in one statement. */
@Injectable()
export class EntrySearchRepository {
  constructor(private readonly db: Database) {}

  /** The positions of one more match than each page takes. */
  readonly positions = (requests: readonly (EntrySearch & PageRequest)[]): Promise<number[][]> =>
    this.valuesOf(
      requests,
      (request, sql) => `ARRAY(
        SELECT position FROM ${matching(request, sql)} AND position > ${sql.bind(request.after ?? 0)}::bigint
        ORDER BY position LIMIT ${sql.bind(request.first + 1)})`,
    );

  readonly counts = (requests: readonly EntrySearch[]): Promise<number[]> =>
    this.valuesOf(requests, (request, sql) => `(SELECT count(*) FROM ${matching(request, sql)})`);

  private async valuesOf<R, V>(
    requests: readonly R[],
    select: (request: R, sql: Bindings) => string,
  ): Promise<V[]> {
    const sql = new Bindings();
    const values = requests.map((request, at) => `(${at}, ${select(request, sql)})`);
    const rows = await this.db.query<{ value: V }>(
      `SELECT value FROM (VALUES ${values.join()}) found (request, value) ORDER BY request`,
      sql.values,
    );
    return rows.map(({ value }) => value);
  }
}
