import { pipeline } from 'node:stream/promises';
import { Injectable } from '@nestjs/common';
import { from as copyFrom } from 'pg-copy-streams';
import type { DatasetShape, EntryContent } from '#core/datasets/dataset';
import { slotsAt } from '#core/datasets/entry-order';
import { Database } from '../database/database.ts';
import { escapeText } from '../database/lossless-text.ts';
import type { DatasetVersion, VersionKey } from './version.repository.ts';

/** An entry as it stands in one version of its dataset. */
export interface StoredEntry extends EntryContent {
  datasetId: string;
  shape: DatasetShape;
  slot: number;
  position: number;
}

export type SlotContent = [slot: number, content: EntryContent];

const COPY_CHUNK_CHARS = 64 * 1024;

const copyField = (json: string): string => json.replaceAll('\\', '\\\\');

/** COPY bypasses the driver's escaping of text, so it is done here. */
function copyLine({ id, version }: VersionKey, [slot, { cells, attachmentIds, turns }]: SlotContent): string {
  const cellsJson = copyField(JSON.stringify(cells.map(escapeText)));
  const turnsJson = copyField(escapeText(JSON.stringify(turns)));
  return `${id}\t${slot}\t${version}\t${cellsJson}\t{${attachmentIds.join()}}\t${turnsJson}\n`;
}

/**
 * An entry's row is never changed. An edit adds a row for the same slot under the new version's number, and a
 * version reads, for each of its slots, the newest row that is no newer than itself.
 */
@Injectable()
export class EntryRepository {
  constructor(private readonly db: Database) {}

  /** The entries at these ascending positions. Those past the end are left out. */
  async at(version: DatasetVersion, positions: readonly number[]): Promise<StoredEntry[]> {
    const rows = await this.db.query<EntryContent & { slot: number }>(
      `SELECT wanted.slot, cells, attachment_ids AS "attachmentIds", turns
       FROM unnest($3::int[]) WITH ORDINALITY AS wanted (slot, place),
       LATERAL (SELECT * FROM entries WHERE dataset_id = $1 AND slot = wanted.slot AND version <= $2
                ORDER BY version DESC LIMIT 1) entry
       ORDER BY place`,
      [version.id, version.version, slotsAt(version.order, positions)],
    );
    return rows.map((row, at) => ({
      ...row,
      datasetId: version.id,
      shape: version,
      position: positions[at] ?? 0,
    }));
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
    const copy = 'COPY entries (dataset_id, slot, version, cells, attachment_ids, turns) FROM STDIN';
    await pipeline(chunks(), client.query(copyFrom(copy)));
  }
}
