import { Column, Entity } from 'typeorm';
import type { Role } from '#core/access/roles';
import { StoredRecord } from '../database/record.ts';

@Entity('api_keys')
export class ApiKeyRecord extends StoredRecord {
  @Column('text')
  name!: string;

  @Column('text')
  role!: Role;

  /** SHA-256 is enough: a key is 192 random bits, not a password. */
  @Column('text')
  hash!: string;

  @Column('timestamptz', { name: 'expires_at', nullable: true })
  expiresAt!: Date | null;

  @Column('timestamptz', { name: 'revoked_at', nullable: true })
  revokedAt!: Date | null;

  @Column('timestamptz', { name: 'last_used_at', nullable: true })
  lastUsedAt!: Date | null;
}
