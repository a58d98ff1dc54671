import { createReadStream } from 'node:fs';
import iconv from 'iconv-lite';
import { badInput, quoted } from '#core/errors';
import { headOf, textOf } from './text.ts';
import { misreadWord, WESTERN } from './western.ts';

/** How a file begins: with a byte-order mark, or with three plain characters among any of another script. */
const WIDE_UNICODE = Object.entries({
  'UTF-32LE': /^\xff\xfe\0\0/,
  'UTF-32BE': /^\0\0\xfe\xff/,
  'UTF-16LE': /^(\xff\xfe|(([^\0\n]{2})*[\t\n\r -\xff]\0){3})/,
  'UTF-16BE': /^(\xfe\xff|(([^\0\n]{2})*\0[\t\n\r -\xff]){3})/,
});

export function utf16Of(head: Buffer): string | undefined {
  const start = head.toString('latin1', 0, 256);
  return WIDE_UNICODE.find(([, begins]) => begins.test(start))?.[0];
}

/** Its one other byte may be in the last of a million rows. */
async function isUtf8File(path: string): Promise<boolean> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const chunk of createReadStream(path)) decoder.decode(chunk as Buffer, { stream: true });
    decoder.decode();
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return false;
    throw error;
  }
}

/** The one that is given, else Unicode or Windows-1252. No other is guessed at. */
export async function encodingOf(path: string, given: string | null | undefined): Promise<string> {
  if (given && !iconv.encodingExists(given)) {
    throw badInput(`${quoted(given)} is not an encoding. Try "UTF-8", "UTF-16LE" or "windows-1252".`);
  }
  const stated = given || utf16Of(await headOf(path));
  if (stated && !/^utf-?8$/i.test(stated)) return stated;
  if (await isUtf8File(path)) return 'UTF-8';

  const word = await misreadWord(textOf(path, WESTERN));
  if (!stated && word === undefined) return WESTERN;
  throw badInput(
    `The file is not UTF-8 throughout${word ? `, and as Windows-1252 it would say ${quoted(word)}` : ''}. ` +
      'Save it as UTF-8, or give its `encoding`, such as "windows-1252" (Western), "windows-1250" (Central European), ' +
      '"windows-1251" (Cyrillic), "windows-1254" (Turkish), "GBK" or "Shift_JIS".',
  );
}
