import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';
import { ObjectStore } from '../objects/object-store.ts';

const A_DAY_AGO = "now() - interval '24 hours'";

/**
 * Deletes documents that nothing has referred to for 24 hours, then bytes that no document has. An entry's row lasts
 * for as long as a version or a run shows it, so entries are the only references. Replicas may sweep at once.
 */
@Injectable()
export class DocumentSweeper {
  constructor(
    private readonly db: Database,
    private readonly objects: ObjectStore,
  ) {}

  async sweep(signal?: AbortSignal): Promise<void> {
    await this.sweepDocuments();
    let more = true;
    while (more && !signal?.aborted) more = await this.deleteOneObject();
  }

  /** Attaching clears `unused_since` under the row's lock, so a document that is being attached is not taken. */
  private async sweepDocuments(): Promise<void> {
    await this.db.query(`
      WITH used AS (SELECT DISTINCT unnest(attachment_ids) AS id FROM entries WHERE attachment_ids <> '{}'),
      due AS (
        SELECT id, used.id IS NOT NULL AS is_used, unused_since
        FROM documents LEFT JOIN used USING (id)
        WHERE CASE WHEN used.id IS NOT NULL THEN unused_since IS NOT NULL
                   ELSE unused_since IS NULL OR unused_since < ${A_DAY_AGO} END
        FOR UPDATE OF documents SKIP LOCKED),
      marked AS (
        UPDATE documents SET unused_since = CASE WHEN is_used THEN NULL ELSE now() END
        FROM due WHERE documents.id = due.id AND (is_used OR due.unused_since IS NULL))
      DELETE FROM documents USING due WHERE documents.id = due.id AND NOT is_used AND due.unused_since IS NOT NULL`);
  }

  /** The row stays locked until the object is gone, so an upload of the same bytes waits, then stores them anew. */
  private deleteOneObject(): Promise<boolean> {
    return this.db.transaction(async () => {
      const [gone] = await this.db.query<{ sha256: string }>(`
        DELETE FROM contents WHERE sha256 = (
          SELECT sha256 FROM contents
          WHERE uploaded_at < ${A_DAY_AGO} AND NOT EXISTS (SELECT FROM documents WHERE sha256 = contents.sha256)
          LIMIT 1 FOR UPDATE SKIP LOCKED)
        RETURNING sha256`);
      if (gone) await this.objects.delete(gone.sha256);
      return gone !== undefined;
    });
  }
}
