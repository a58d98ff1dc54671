import { hkdfSync } from 'node:crypto';
import { accessSettings } from './access-settings.ts';
import type { Settings } from './settings.ts';

/** The first writes. Any of them reads. */
export type KeyRing = [Buffer, ...Buffer[]];

/** One purpose's keys, from ASSAY_SECRET_KEY and, during a rotation, ASSAY_FALLBACK_SECRET_KEY. */
export function derivedKeys({ env }: Settings, purpose: string): KeyRing {
  const derive = (secret: string): Buffer => Buffer.from(hkdfSync('sha256', secret, '', purpose, 32));
  const fallback = accessSettings().ASSAY_FALLBACK_SECRET_KEY;
  return [derive(env.ASSAY_SECRET_KEY), ...(fallback ? [derive(fallback)] : [])];
}
