import { Column, DeleteDateColumn, Entity } from 'typeorm';
import type { ProviderKind } from '#core/models/provider';
import { StoredRecord } from '../database/record.ts';

@Entity('providers')
export class ProviderRecord extends StoredRecord {
  @Column('text')
  name!: string;

  @Column('text')
  kind!: ProviderKind;

  @Column('text', { name: 'base_url', nullable: true })
  baseUrl!: string | null;

  @Column('text', { nullable: true })
  region!: string | null;

  @Column('text', { name: 'workspace_id', nullable: true })
  workspaceId!: string | null;

  @Column('text', { name: 'sealed_api_key', nullable: true })
  sealedApiKey!: string | null;

  /** Made from a key in the gateway's environment, and gone when that key is. */
  @Column('boolean', { name: 'from_environment', default: false })
  fromEnvironment!: boolean;

  /** While its variable is unset, the row is hidden and holds no key, and keeps the limits that an admin gave it. */
  @DeleteDateColumn({ name: 'absent_since', type: 'timestamptz' })
  absentSince!: Date | null;

  @Column('integer', { name: 'max_concurrency', nullable: true })
  maxConcurrency!: number | null;

  @Column('integer', { name: 'requests_per_minute', nullable: true })
  requestsPerMinute!: number | null;

  @Column('integer', { name: 'tokens_per_minute', nullable: true })
  tokensPerMinute!: number | null;

  @Column('double precision', { name: 'timeout_seconds', nullable: true })
  timeoutSeconds!: number | null;

  @Column('integer', { name: 'max_retries', nullable: true })
  maxRetries!: number | null;
}
