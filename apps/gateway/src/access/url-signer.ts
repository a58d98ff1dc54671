import { createHmac, hkdfSync, timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Settings } from '#config/settings';
import { AssayError } from '#core/errors';

const LIFETIME_SECONDS = 3600;

/** Makes the short-lived links that stand in for a key on routes marked `signed-url`. */
@Injectable()
export class UrlSigner {
  private readonly key: Buffer;

  constructor(private readonly settings: Settings) {
    this.key = Buffer.from(hkdfSync('sha256', settings.env.ASSAY_SECRET_KEY, '', 'assay signed urls', 32));
  }

  /** An absolute URL. The signature covers the path and the whole query. */
  sign(path: string, query: Record<string, string> = {}): string {
    const expires = String(Math.floor(Date.now() / 1000) + LIFETIME_SECONDS);
    const target = `${path}?${new URLSearchParams({ ...query, expires }).toString()}`;
    return `${this.settings.publicUrl}${target}&signature=${this.signatureOf(target)}`;
  }

  verify(url: string): void {
    const [, target = '', expires, signature] =
      /^(.*[?&]expires=(\d+))&signature=([0-9a-f]{64})$/.exec(url) ?? [];
    if (!signature || !timingSafeEqual(Buffer.from(signature), Buffer.from(this.signatureOf(target)))) {
      throw new AssayError('UNAUTHENTICATED', 'This link is not valid. Ask the API for a new one.');
    }
    if (Number(expires) * 1000 < Date.now()) {
      throw new AssayError('UNAUTHENTICATED', 'This link has expired. Ask the API for a new one.');
    }
  }

  private signatureOf(target: string): string {
    return createHmac('sha256', this.key).update(target).digest('hex');
  }
}
