import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../database/migration.ts';

/** Rate limits, the settings of models, and the local OCR engine. */
export class Models1798897645000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE providers ADD requests_per_minute integer, ADD tokens_per_minute integer, ADD region text;

      CREATE TABLE model_settings (name text PRIMARY KEY, settings jsonb NOT NULL);

      INSERT INTO providers (name, kind) VALUES ('tesseract', 'TESSERACT') ON CONFLICT (name) DO NOTHING;
    `);
  }
}
