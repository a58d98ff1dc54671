import { Injectable } from '@nestjs/common';
import type { ModelSettings } from '#core/models/model-settings';
import { Database } from '../database/database.ts';

/** Null removes a setting. */
export type ModelChanges = { [Key in keyof ModelSettings]?: ModelSettings[Key] | null };

/** Kept by model name, so that settings outlast a start without their provider's environment variable. */
@Injectable()
export class ModelSettingsRepository {
  constructor(private readonly db: Database) {}

  async all(): Promise<Map<string, ModelSettings>> {
    const rows = await this.db.query<{ name: string; settings: ModelSettings }>(
      'SELECT name, settings FROM model_settings',
    );
    return new Map(rows.map(({ name, settings }) => [name, settings]));
  }

  async merge(name: string, changes: ModelChanges): Promise<void> {
    await this.db.query(
      `INSERT INTO model_settings (name, settings) VALUES ($1, jsonb_strip_nulls($2::jsonb))
       ON CONFLICT (name) DO UPDATE SET settings = jsonb_strip_nulls(model_settings.settings || $2::jsonb)`,
      [name, JSON.stringify(changes)],
    );
  }

  async delete(name: string): Promise<void> {
    await this.db.query('DELETE FROM model_settings WHERE name = $1', [name]);
  }

  async deleteOfProvider(provider: string): Promise<void> {
    await this.db.query(`DELETE FROM model_settings WHERE split_part(name, '/', 1) = $1`, [provider]);
  }
}
