import { Injectable } from '@nestjs/common';
import { type PlacedSpan, spansBetween } from '#core/datasets/entry-order';
import { Database } from '../database/database.ts';
import type { PageRequest } from '../database/pages.ts';
import { Bindings, patternFor } from '../database/sql.ts';
import { cellOf, entriesOf } from './version-sql.ts';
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

/** A page is looked for among this many entries, then among four times as many more, and so on. */
const FIRST_STRETCH = 2000;

/** Taking a row apart is slow, so it must first hold, as JSON, the longest part of the text that JSON does not escape. */
function holds(text: string, sql: Bindings): string {
  const [plain = ''] = text.split(/["\\\p{Cc}\p{Cs}]/u).toSorted((a, b) => b.length - a.length);
  const pattern = sql.bind(patternFor(text));
  return `(
    cells::text ~ ${sql.bind(patternFor(plain))}
      AND EXISTS (SELECT FROM jsonb_array_elements_text(cells) cell WHERE cell ~ ${pattern})
    OR turns::text <> '[]'
      AND EXISTS (SELECT FROM json_array_elements(turns) turn WHERE turn ->> 'content' ~ ${pattern}))`;
}

function matching({ version, filter }: EntrySearch, sql: Bindings, spans?: PlacedSpan[]): string {
  const { search, where, hasAttachments } = filter;
  const conditions = (where ?? []).map(
    ({ column, value }) => `${cellOf(version, column)} = ${sql.bind(value)}`,
  );
  if (typeof hasAttachments === 'boolean')
    conditions.push(`(attachment_ids <> '{}') = ${sql.bind(hasAttachments)}`);
  if (search) conditions.push(holds(search, sql));
  return `${entriesOf(version, sql, spans)} entry WHERE ${['true', ...conditions].join(' AND ')}`;
}

/** Each of these reads through its versions, all of them in the same statements. */
@Injectable()
export class EntrySearchRepository {
  constructor(private readonly db: Database) {}

  /** The positions of one more match than each page takes. It reads little further than they lie. */
  readonly positions = async (requests: readonly (EntrySearch & PageRequest)[]): Promise<number[][]> => {
    const searches = requests.map((request) => ({
      ...request,
      after: request.after ?? 0,
      found: [] as number[],
    }));
    for (let stretch = FIRST_STRETCH; ; stretch *= 4) {
      const open = searches.filter(
        ({ found, first, after, version }) => found.length <= first && after < version.entryCount,
      );
      if (open.length === 0) return searches.map(({ found }) => found);
      const more: number[][] = await this.valuesOf(open, (search, sql) => {
        const spans = spansBetween(search.version.order, search.after + 1, search.after + stretch);
        const lacking = search.first + 1 - search.found.length;
        return `ARRAY(SELECT position FROM ${matching(search, sql, spans)} ORDER BY position LIMIT ${sql.bind(lacking)})`;
      });
      for (const [at, search] of open.entries()) {
        search.found.push(...(more[at] ?? []));
        search.after += stretch;
      }
    }
  };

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
