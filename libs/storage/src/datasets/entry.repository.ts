import { pipeline } from 'node:stream/promises';
import { Injectable } from '@nestjs/common';
import { from as copyFrom } from 'pg-copy-streams';
import { type DatasetShape, type EntryContent, textsOf } from '#core/datasets/dataset';
import { positionsAfter, slotsAt } from '#core/datasets/entry-order';
import { pagesOf } from '#core/datasets/paging';
import { found } from '#core/errors';
import { Database } from '../database/database.ts';
import { escapeText } from '../database/lossless-text.ts';
import { Bindings } from '../database/sql.ts';
import { entriesOf } from './version-sql.ts';
import type { DatasetVersion, VersionKey } from './version.repository.ts';

/** An entry as it stands in one version of its dataset. */
export interface StoredEntry extends EntryContent {
  datasetId: string;
  shape: DatasetShape;
  slot: number;
  position: number;
}

export type SlotContent = [slot: number, content: EntryContent];

interface EntriesRequest {
  version: DatasetVersion;
  positions: readonly number[];
}

const COLUMNS = 'dataset_id, slot, version, cells, attachment_ids, turns';
const COPY_CHUNK_CHARS = 64 * 1024;

const copyField = (json: string): string => json.replaceAll('\\', '\\\\');

/** COPY bypasses the driver's escaping of text, so it is done here. */
function copyLine({ id, version }: VersionKey, [slot, { cells, attachmentIds, turns }]: SlotContent): string {
  const cellsJson = copyField(JSON.stringify(cells.map(escapeText)));
  const turnsJson = copyField(
    JSON.stringify(turns.map(({ role, content }) => ({ role, content: escapeText(content) }))),
  );
  return `${id}\t${slot}\t${version}\t${cellsJson}\t{${attachmentIds.join()}}\t${turnsJson}\n`;
}

/**
 * An entry's row is never changed. An edit adds a row for the same slot under the new version's number, and a
 * version reads, for each of its slots, the newest row that is no newer than itself.
 */
@Injectable()
export class EntryRepository {
  constructor(private readonly db: Database) {}

  /** For each request, the entries at its ascending positions. Those past the end are left out. */
  readonly atMany = async (requests: readonly EntriesRequest[]): Promise<StoredEntry[][]> => {
    const slots = requests.map(({ version, positions }) => slotsAt(version.order, positions));
    const rows = await this.db.query<EntryContent>(
      `SELECT cells, to_json(attachment_ids) AS "attachmentIds", turns
       FROM unnest($1::uuid[], $2::int[], $3::text[]) WITH ORDINALITY AS request (id, version, slots, turn),
       unnest(slots::int[]) WITH ORDINALITY AS wanted (slot, place),
       LATERAL (SELECT * FROM entries WHERE dataset_id = request.id AND slot = wanted.slot
                AND version <= request.version ORDER BY version DESC LIMIT 1) entry
       ORDER BY turn, place`,
      [
        requests.map(({ version }) => version.id),
        requests.map(({ version }) => version.version),
        slots.map((list) => `{${list.join()}}`),
      ],
    );
    let next = 0;
    return requests.map(({ version, positions }, request) =>
      (slots[request] ?? []).map((slot, at) => {
        // The rows are short only if the dataset was deleted a moment ago.
        const { cells, attachmentIds, turns } = found(rows[next++], 'dataset', version.id);
        return {
          cells,
          attachmentIds,
          turns,
          datasetId: version.id,
          shape: version,
          slot,
          position: positions[at] ?? 0,
        };
      }),
    );
  };

  async at(version: DatasetVersion, positions: readonly number[]): Promise<StoredEntry[]> {
    return (await this.atMany([{ version, positions }]))[0] ?? [];
  }

  /** Every entry of a version, a page at a time. */
  pages(version: DatasetVersion): AsyncGenerator<StoredEntry[]> {
    return pagesOf<StoredEntry>(
      (size, last) => this.at(version, positionsAfter(last?.position ?? 0, size)),
      textsOf,
    );
  }

  /** Whether any entry of a version has turns, and whether any has attachments. */
  async extrasOf(version: DatasetVersion): Promise<{ turns: boolean; attachments: boolean }> {
    const sql = new Bindings();
    const [row] = await this.db.query<{ turns: boolean | null; attachments: boolean | null }>(
      `SELECT bool_or(turns::text <> '[]') AS turns, bool_or(attachment_ids <> '{}') AS attachments
       FROM ${entriesOf(version, sql)} entry`,
      sql.values,
    );
    return { turns: row?.turns ?? false, attachments: row?.attachments ?? false };
  }

  /** Gives a new version the rows that an earlier one read, for each slot that has changed since. */
  async revert(key: VersionKey, earlier: number): Promise<void> {
    await this.db.query(
      `INSERT INTO entries (${COLUMNS})
       SELECT dataset_id, slot, $2, cells, attachment_ids, turns
       FROM (SELECT slot AS changed FROM entries WHERE dataset_id = $1
             GROUP BY slot HAVING min(version) <= $3 AND max(version) > $3) slots,
       LATERAL (SELECT * FROM entries WHERE dataset_id = $1 AND slot = changed AND version <= $3
                ORDER BY version DESC LIMIT 1) entry`,
      [key.id, key.version, earlier],
    );
  }

  /** Gives a new dataset another's entries, each in the slot of its position. */
  async copy(key: VersionKey, source: DatasetVersion): Promise<void> {
    const sql = new Bindings();
    await this.db.query(
      `INSERT INTO entries (${COLUMNS})
       SELECT ${sql.bind(key.id)}, position, ${sql.bind(key.version)}, cells, attachment_ids, turns
       FROM ${entriesOf(source, sql)} entry`,
      sql.values,
    );
  }

  /** Streams rows in for a new version, within the open transaction. */
  async add(key: VersionKey, entries: AsyncIterable<SlotContent> | Iterable<SlotContent>): Promise<void> {
    async function* chunks(): AsyncGenerator<string> {
      let chunk = '';
      for await (const entry of entries) {
        chunk += copyLine(key, entry);
        if (chunk.length < COPY_CHUNK_CHARS) continue;
        yield chunk;
        chunk = '';
      }
      if (chunk) yield chunk;
    }
    const client = await this.db.driverClient();
    const copy = `COPY entries (${COLUMNS}) FROM STDIN`;
    await pipeline(chunks(), client.query(copyFrom(copy)));
  }
}
