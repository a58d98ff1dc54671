import { hash, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Settings } from '#config/settings';
import type { Principal } from '#core/access/roles';
import { AssayError } from '#core/errors';
import { ApiKeyRepository } from '#storage/access/api-key.repository';

export const hashKey = (key: string): string => hash('sha256', key);

@Injectable()
export class Authenticator {
  private readonly adminHash: Buffer;

  constructor(
    { env }: Settings,
    private readonly keys: ApiKeyRepository,
  ) {
    this.adminHash = Buffer.from(hashKey(env.ASSAY_ADMIN_KEY));
  }

  /** Who sent this value of the Authorization header. */
  async identify(authorization: unknown): Promise<Principal> {
    const key = typeof authorization === 'string' ? /^Bearer +(\S+) *$/i.exec(authorization)?.[1] : undefined;
    if (!key)
      throw new AssayError('UNAUTHENTICATED', 'No API key was sent. Send `Authorization: Bearer <key>`.');
    const keyHash = hashKey(key);
    if (timingSafeEqual(Buffer.from(keyHash), this.adminHash)) {
      return { id: 'admin', name: 'ASSAY_ADMIN_KEY', role: 'ADMIN' };
    }
    const record = await this.keys.findByHash(keyHash);
    if (!record)
      throw new AssayError('UNAUTHENTICATED', 'The API key is not valid. Ask an admin for a new one.');
    return { id: record.id, name: record.name, role: record.role };
  }

  accepts(authorization: unknown): Promise<boolean> {
    return this.identify(authorization).then(
      () => true,
      () => false,
    );
  }
}
