import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Settings } from '#config/settings';
import { unavailable } from '#core/errors';

/** Encrypts secrets at rest with AES-256-GCM, under a key derived from ASSAY_SECRET_KEY. */
@Injectable()
export class SecretBox {
  private readonly key: Buffer;

  constructor({ env }: Settings) {
    this.key = Buffer.from(hkdfSync('sha256', env.ASSAY_SECRET_KEY, '', 'assay secrets at rest', 32));
  }

  seal(secret: string): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv('aes-256-gcm', this.key, nonce);
    const body = Buffer.concat([cipher.update(secret, 'utf8'), cipher.final()]);
    return `v1.${Buffer.concat([nonce, cipher.getAuthTag(), body]).toString('base64url')}`;
  }

  open(sealed: string): string {
    const bytes = Buffer.from(sealed.slice('v1.'.length), 'base64url');
    const decipher = createDecipheriv('aes-256-gcm', this.key, bytes.subarray(0, 12));
    try {
      decipher.setAuthTag(bytes.subarray(12, 28));
      return Buffer.concat([decipher.update(bytes.subarray(28)), decipher.final()]).toString();
    } catch {
      throw unavailable(
        'A stored secret was saved under another ASSAY_SECRET_KEY. Restore that key, or save the secret again.',
      );
    }
  }
}
