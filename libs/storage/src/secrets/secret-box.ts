import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { derivedKeys, type KeyRing } from '#config/derived-keys';
import { Settings } from '#config/settings';
import { unavailable } from '#core/errors';

function decrypt(key: Buffer, sealed: string): string | undefined {
  const bytes = Buffer.from(sealed.slice('v1.'.length), 'base64url');
  try {
    const decipher = createDecipheriv('aes-256-gcm', key, bytes.subarray(0, 12), { authTagLength: 16 });
    decipher.setAuthTag(bytes.subarray(12, 28));
    return Buffer.concat([decipher.update(bytes.subarray(28)), decipher.final()]).toString();
  } catch {
    return undefined;
  }
}

/** Encrypts secrets at rest with AES-256-GCM. Keep what it seals in a text column named `sealed_*`, to be rotated. */
@Injectable()
export class SecretBox {
  private readonly keys: KeyRing;

  constructor(settings: Settings) {
    this.keys = derivedKeys(settings, 'assay secrets at rest');
  }

  seal(secret: string): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv('aes-256-gcm', this.keys[0], nonce);
    const body = Buffer.concat([cipher.update(secret, 'utf8'), cipher.final()]);
    return `v1.${Buffer.concat([nonce, cipher.getAuthTag(), body]).toString('base64url')}`;
  }

  open(sealed: string): string {
    const secret = this.tryToOpen(sealed);
    if (secret !== undefined) return secret;
    throw unavailable(
      'A stored secret was saved under another ASSAY_SECRET_KEY. Give that key as ASSAY_FALLBACK_SECRET_KEY, or save the secret again.',
    );
  }

  /** The secret under the present key: the same text if it already is, and nothing if no key opens it. */
  reseal(sealed: string): string | undefined {
    if (decrypt(this.keys[0], sealed) !== undefined) return sealed;
    const secret = this.tryToOpen(sealed);
    return secret === undefined ? undefined : this.seal(secret);
  }

  private tryToOpen(sealed: string): string | undefined {
    return this.keys
      .values()
      .map((key) => decrypt(key, sealed))
      .find((secret) => secret !== undefined);
  }
}
