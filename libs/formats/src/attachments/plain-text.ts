import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { badInput, quoted } from '#core/errors';
import { utf16Of } from '../tables/encoding.ts';
import { misreadWord, WESTERN } from '../tables/western.ts';

/** Refuses, by name, a file that is neither Unicode nor Windows-1252. */
export async function decodeText(name: string, bytes: Buffer): Promise<string> {
  const encoding = utf16Of(bytes) ?? (isUtf8(bytes) ? 'UTF-8' : WESTERN);
  const text = iconv.decode(bytes, encoding);
  const word = encoding === WESTERN ? await misreadWord([text]) : undefined;
  if (word === undefined) return text;
  throw badInput(
    `${quoted(name)} is not UTF-8, and as Windows-1252 it would say ${quoted(word)}. Save it as UTF-8, and attach that.`,
  );
}
