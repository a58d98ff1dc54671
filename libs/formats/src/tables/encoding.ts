import { isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';
import iconv from 'iconv-lite';

export const WESTERN = 'windows-1252';

/** Windows' supersets of what the detector reports, which is what people's files are saved in. */
const LATIN: Record<string, string> = {
  'ISO-8859-1': WESTERN,
  'ISO-8859-2': 'windows-1250',
  'ISO-8859-9': 'windows-1254',
};
const LEAD = 20;

export function utf16Of(head: Buffer): string | undefined {
  const [best] = head.includes(0) || (head[0] ?? 0) >= 0xfe ? analyse(head) : [];
  return best && /^UTF-(16|32)/.test(best.name) && best.confidence >= 80 ? best.name : undefined;
}

/** The detector alone takes `£5, ½` for Japanese, so another encoding needs a clear lead over the Western one. */
export function likelyEncoding(bytes: Buffer): string {
  const unicode = utf16Of(bytes) ?? (isUtf8(bytes) ? 'UTF-8' : undefined);
  if (unicode) return unicode;
  const matches = analyse(bytes).map(({ name, confidence }) => ({ name: LATIN[name] ?? name, confidence }));
  const western = matches.find(({ name }) => name === WESTERN)?.confidence ?? 0;
  const rival = matches.find(
    ({ name, confidence }) =>
      iconv.encodingExists(name) &&
      confidence >= western + LEAD &&
      (confidence > 50 || Object.values(LATIN).includes(name)),
  );
  return rival && iconv.decode(bytes, rival.name) !== iconv.decode(bytes, WESTERN) ? rival.name : WESTERN;
}
