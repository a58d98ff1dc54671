import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';
import { newestFirst, type Page, type PageRequest } from '../database/pages.ts';
import { RecordRepository } from '../database/record.repository.ts';
import { isUuid } from '../database/record.ts';
import { DatasetRecord } from './dataset.entity.ts';

@Injectable()
export class DatasetRepository extends RecordRepository<DatasetRecord> {
  constructor(db: Database) {
    super(db, DatasetRecord, 'dataset');
  }

  override page(request: PageRequest, name?: string | null): Promise<Page<DatasetRecord>> {
    return newestFirst(this.table, request, typeof name === 'string' ? { name } : {});
  }

  /** Makes other edits of this dataset wait for the open transaction. */
  async lock(id: string): Promise<DatasetRecord> {
    if (isUuid(id)) await this.db.query('SELECT FROM datasets WHERE id = $1 FOR NO KEY UPDATE', [id]);
    return this.get(id);
  }

  /** The datasets of this name that users made. Others who ask for the name wait for the open transaction. */
  async lockNamed(name: string): Promise<DatasetRecord[]> {
    await this.db.query("SELECT pg_advisory_xact_lock(hashtext('dataset name'), hashtext($1))", [name]);
    return this.table.findBy({ name, builtIn: false });
  }

  override delete(id: string): Promise<void> {
    return this.db.transaction(async () => {
      await this.lock(id);
      await this.table.softDelete(id);
      await this.db.query(
        'UPDATE evaluations SET dataset_ids = array_remove(dataset_ids, $1) WHERE $1 = ANY (dataset_ids)',
        [id],
      );
      await this.purgeDeleted();
    });
  }

  /** Frees the deleted datasets that no run shows. */
  async purgeDeleted(): Promise<void> {
    await this.db.query(
      `WITH gone AS (
         DELETE FROM datasets
         WHERE deleted_at IS NOT NULL AND NOT EXISTS (SELECT FROM run_datasets WHERE dataset_id = datasets.id)
         RETURNING id)
       DELETE FROM entries WHERE dataset_id IN (SELECT id FROM gone)`,
    );
  }
}
