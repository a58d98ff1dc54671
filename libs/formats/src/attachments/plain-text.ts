import { isUtf8 } from 'node:buffer';
import { detect } from 'chardet';
import iconv from 'iconv-lite';

export function decodeText(bytes: Buffer): string {
  return iconv.decode(bytes, isUtf8(bytes) ? 'utf8' : (detect(bytes) ?? 'utf8'));
}
