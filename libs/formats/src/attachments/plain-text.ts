import { isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';
import iconv from 'iconv-lite';

/** A short file gives the detector too little to go on, and is then most often Western. */
export function decodeText(bytes: Buffer): string {
  if (isUtf8(bytes)) return iconv.decode(bytes, 'utf8');
  const sure = analyse(bytes).find(({ name, confidence }) => confidence > 50 && iconv.encodingExists(name));
  return iconv.decode(bytes, sure?.name ?? 'windows-1252');
}
