import { Injectable } from '@nestjs/common';
import type { DatasetShape } from '#core/datasets/dataset';
import { entryCountOf, type EntryOrder } from '#core/datasets/entry-order';
import { found } from '#core/errors';
import { Database } from '../database/database.ts';
import type { PageRequest } from '../database/pages.ts';

export interface VersionKey {
  /** The dataset's. */
  id: string;
  version: number;
}

/** One state of a dataset. It never changes. */
export interface DatasetVersion extends VersionKey, DatasetShape {
  order: EntryOrder;
  entryCount: number;
}

/** A line of a dataset's history. */
export interface VersionSummary extends VersionKey {
  name: string | null;
  entryCount: number;
  createdAt: Date;
}

const SUMMARY = 'dataset_id AS id, version, name, entry_count AS "entryCount", created_at AS "createdAt"';

@Injectable()
export class VersionRepository {
  constructor(private readonly db: Database) {}

  readonly getMany = async (keys: readonly VersionKey[]): Promise<DatasetVersion[]> => {
    const rows = await this.db.query<DatasetVersion>(
      `SELECT dataset_id AS id, version, columns, prompt_column AS "promptColumn",
              expected_column AS "expectedColumn", entry_order AS order, entry_count AS "entryCount"
       FROM dataset_versions WHERE (dataset_id, version) IN (SELECT * FROM unnest($1::uuid[], $2::int[]))`,
      [keys.map(({ id }) => id), keys.map(({ version }) => version)],
    );
    const byKey = new Map(rows.map((row) => [`${row.id}@${row.version}`, row]));
    return keys.map(({ id, version }) =>
      found(byKey.get(`${id}@${version}`), 'dataset version', String(version)),
    );
  };

  async get(key: VersionKey): Promise<DatasetVersion> {
    return found((await this.getMany([key]))[0], 'dataset version', String(key.version));
  }

  /** For each dataset, one more version than its page takes, newest first. */
  readonly histories = async (
    requests: readonly (PageRequest & { id: string })[],
  ): Promise<VersionSummary[][]> => {
    const rows = await this.db.query<VersionSummary & { request: number }>(
      `SELECT request, page.* FROM unnest($1::uuid[], $2::bigint[], $3::int[]) WITH ORDINALITY AS r (id, after, size, request),
       LATERAL (SELECT ${SUMMARY} FROM dataset_versions
                WHERE dataset_id = r.id AND version < after ORDER BY version DESC LIMIT size + 1) page
       ORDER BY request, version DESC`,
      [
        requests.map(({ id }) => id),
        requests.map(({ after }) => after ?? Number.MAX_SAFE_INTEGER),
        requests.map(({ first }) => first),
      ],
    );
    const byRequest = Map.groupBy(rows, ({ request }) => request);
    return requests.map((_, at) => byRequest.get(at + 1) ?? []);
  };

  async rename({ id, version }: VersionKey, name: string | null): Promise<VersionSummary> {
    const [row] = await this.db.query<VersionSummary>(
      `UPDATE dataset_versions SET name = $3 WHERE dataset_id = $1 AND version = $2 RETURNING ${SUMMARY}`,
      [id, version, name],
    );
    return found(row, 'dataset version', String(version));
  }

  async add({ id, version }: VersionKey, shape: DatasetShape, order: EntryOrder): Promise<void> {
    await this.db.query(
      `INSERT INTO dataset_versions
         (dataset_id, version, columns, prompt_column, expected_column, entry_order, entry_count)
       VALUES ($1, $2, $3, $4, $5, $6, $7)`,
      [
        id,
        version,
        shape.columns,
        shape.promptColumn,
        shape.expectedColumn,
        JSON.stringify(order),
        entryCountOf(order),
      ],
    );
  }
}
