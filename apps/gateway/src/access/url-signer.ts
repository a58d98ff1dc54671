import { createHmac, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { derivedKeys, type KeyRing } from '#config/derived-keys';
import { Settings } from '#config/settings';
import { unauthenticated } from './caller.ts';

const LIFETIME_SECONDS = 3600;

const signatureOf = (target: string, key: Buffer): Buffer =>
  createHmac('sha256', key).update(target).digest();

/** Makes the short-lived links that stand in for a key on routes marked `signed-url`. */
@Injectable()
export class UrlSigner {
  private readonly keys: KeyRing;

  constructor(private readonly settings: Settings) {
    this.keys = derivedKeys(settings, 'assay signed urls');
  }

  /** An absolute URL. The signature covers the path and the whole query. */
  sign(path: string, query: Record<string, string> = {}): string {
    const expires = String(Math.floor(Date.now() / 1000) + LIFETIME_SECONDS);
    const target = `${path}?${new URLSearchParams({ ...query, expires }).toString()}`;
    return `${this.settings.publicUrl}${target}&signature=${signatureOf(target, this.keys[0]).toString('hex')}`;
  }

  verify(url: string): void {
    const [, target = '', expires, signature] =
      /^(.*[?&]expires=(\d+))&signature=([0-9a-f]{64})$/.exec(url) ?? [];
    if (
      !signature ||
      !this.keys.some((key) => timingSafeEqual(Buffer.from(signature, 'hex'), signatureOf(target, key)))
    ) {
      throw unauthenticated('This link is not valid. Ask the API for a new one.');
    }
    if (Number(expires) * 1000 < Date.now())
      throw unauthenticated('This link has expired. Ask the API for a new one.');
  }
}
