import { Injectable } from '@nestjs/common';
import type { ProviderConnection, ProviderKind } from '#core/models/provider';
import { Database } from '../database/database.ts';
import { RecordRepository } from '../database/record.repository.ts';
import type { FieldsOf } from '../database/record.ts';
import { SecretBox } from '../secrets/secret-box.ts';
import { ProviderRecord } from './provider.entity.ts';

@Injectable()
export class ProviderRepository extends RecordRepository<ProviderRecord> {
  constructor(
    db: Database,
    private readonly secrets: SecretBox,
  ) {
    super(db, ProviderRecord, 'provider');
  }

  all(): Promise<ProviderRecord[]> {
    return this.table.find({ order: { name: 'ASC' } });
  }

  /** An absent provider gives up its name. */
  override async create(fields: Partial<FieldsOf<ProviderRecord>>): Promise<ProviderRecord> {
    await this.db.query('DELETE FROM providers WHERE name = $1 AND absent_since IS NOT NULL', [fields.name]);
    return super.create(fields);
  }

  /** The provider of this name with its key decrypted. */
  async connection(name: string): Promise<ProviderConnection | null> {
    const record = await this.table.findOneBy({ name });
    if (!record) return null;
    const { sealedApiKey, ...provider } = record;
    return Object.assign(provider, { apiKey: sealedApiKey && this.secrets.open(sealedApiKey) });
  }

  /** Keeps a provider in step with its environment variable. An admin's own provider of that name wins. */
  async syncFromEnvironment(name: string, kind: ProviderKind, apiKey: string | undefined): Promise<void> {
    if (!apiKey) {
      await this.table.update(
        { name, fromEnvironment: true },
        { sealedApiKey: null, absentSince: new Date() },
      );
      return;
    }
    await this.db.query(
      `INSERT INTO providers (name, kind, sealed_api_key, from_environment) VALUES ($1, $2, $3, true)
       ON CONFLICT (name) DO UPDATE SET sealed_api_key = $3, absent_since = NULL WHERE providers.from_environment`,
      [name, kind, this.secrets.seal(apiKey)],
    );
  }
}
