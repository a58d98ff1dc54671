import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';

/** What is known of each stored object, whichever uploads share it. */
@Injectable()
export class ContentRepository {
  constructor(private readonly db: Database) {}

  /**
   * Keeps the sweep off these different hashes for a day, and gives those that were known. If it is deleting one now,
   * this waits until it has.
   */
  async claim(hashes: readonly string[]): Promise<Set<string>> {
    const rows = await this.db.query<{ sha256: string; known: boolean }>(
      `INSERT INTO contents (sha256) SELECT unnest($1::text[]) ORDER BY 1
       ON CONFLICT (sha256) DO UPDATE SET uploaded_at = now() RETURNING sha256, xmax <> 0 AS known`,
      [hashes],
    );
    return new Set(rows.flatMap(({ sha256, known }) => (known ? sha256 : [])));
  }

  /** The page counts of those that have been opened on attaching. An image or a text has one. */
  async pageCounts(hashes: readonly string[]): Promise<Map<string, number>> {
    const rows = await this.db.query<{ sha256: string; pages: number }>(
      'SELECT sha256, pages FROM contents WHERE sha256 = ANY ($1) AND pages IS NOT NULL',
      [hashes],
    );
    return new Map(rows.map(({ sha256, pages }) => [sha256, pages]));
  }

  setPageCount(sha256: string, pages: number): Promise<void> {
    return this.setPageCounts(new Map([[sha256, pages]]));
  }

  async setPageCounts(pages: ReadonlyMap<string, number>): Promise<void> {
    await this.db.query(
      `INSERT INTO contents (sha256, pages) SELECT * FROM unnest($1::text[], $2::int[]) ORDER BY 1
       ON CONFLICT (sha256) DO UPDATE SET pages = excluded.pages`,
      [[...pages.keys()], [...pages.values()]],
    );
  }

  /** Null until it has been extracted, and empty for a PDF with no text layer. */
  async extractedText(sha256: string): Promise<string | null> {
    const [row] = await this.db.query<{ text: string | null }>(
      'SELECT extracted_text AS text FROM contents WHERE sha256 = $1',
      [sha256],
    );
    return row?.text ?? null;
  }

  async setExtractedText(sha256: string, text: string): Promise<void> {
    await this.db.query('UPDATE contents SET extracted_text = $2 WHERE sha256 = $1', [sha256, text]);
  }
}
