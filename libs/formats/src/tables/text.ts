import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import iconv from 'iconv-lite';
import { badInput, quoted } from '#core/errors';
import { likelyEncoding, utf16Of, WESTERN } from './encoding.ts';

const SAMPLE_BYTES = 64 * 1024;

export async function headOf(path: string): Promise<Buffer> {
  return Buffer.concat(await createReadStream(path, { end: SAMPLE_BYTES - 1 }).toArray());
}

/** The first stretch of a file that is not UTF-8, if any. It may be the last of a million rows. */
async function firstNonUtf8(path: string): Promise<Buffer | undefined> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let chunk: Buffer | undefined;
  try {
    for await (chunk of createReadStream(path) as AsyncIterable<Buffer>)
      decoder.decode(chunk, { stream: true });
    decoder.decode();
    return undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return chunk;
    throw error;
  }
}

/** What Western text never holds: UTF-8's pairs, runs of other scripts' letters, and symbols inside words. */
const GARBLED = /[ÃÂ][^\0-\x7fÀ-ÿ”’»…]|â€|ï»¿|\uFFFD|[^\0-\x7f\xa0•…–—“”‘’·]{5}|[a-z]([³¹¿][a-z]|Ÿ)/;

async function readsAsWestern(path: string): Promise<boolean> {
  for await (const chunk of textOf(path, WESTERN)) if (GARBLED.test(chunk)) return false;
  return true;
}

/** Other legacy encodings cannot be told apart in a short file, so a guess at one is only offered. */
export async function encodingOf(path: string, given: string | null | undefined): Promise<string> {
  if (given && !iconv.encodingExists(given)) {
    throw badInput(`${quoted(given)} is not an encoding. Try "UTF-8", "UTF-16LE" or "windows-1252".`);
  }
  const stated = given || utf16Of(await headOf(path));
  if (stated && !/^utf-?8$/i.test(stated)) return stated;
  const odd = await firstNonUtf8(path);
  if (!odd) return 'UTF-8';

  const likely = likelyEncoding(odd);
  if (!stated && likely === WESTERN && (await readsAsWestern(path))) return WESTERN;
  const known = likely !== 'UTF-8' && (stated || likely !== WESTERN);
  throw badInput(
    `The file is ${stated ? 'not UTF-8' : 'neither UTF-8 throughout nor Windows-1252'}. ` +
      `Save it as UTF-8, or give its \`encoding\`, such as ${known ? quoted(likely) : '"windows-1250" or "windows-1251"'}.`,
  );
}

/** A file's text, without its byte-order mark. */
export function textOf(path: string, encoding: string): AsyncIterable<string> {
  return pipeline(createReadStream(path), iconv.decodeStream(encoding), () => {}) as AsyncIterable<string>;
}
