import iconv from 'iconv-lite';
import { likelyEncoding } from '../tables/encoding.ts';

export function decodeText(bytes: Buffer): string {
  return iconv.decode(bytes, likelyEncoding(bytes));
}
