import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { analyse } from 'chardet';
import iconv from 'iconv-lite';
import { badInput, quoted } from '#core/errors';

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

export function utf16Of(head: Buffer): string | undefined {
  const [best] = head.includes(0) || (head[0] ?? 0) >= 0xfe ? analyse(head) : [];
  return best && /^UTF-(16|32)/.test(best.name) && best.confidence >= 80 ? best.name : undefined;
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

  const western = iconv.decode(odd, 'windows-1252');
  const guess = analyse(odd).find(({ name, confidence }) => confidence > 50 && !/-(1|1252)$/.test(name));
  // Western text has no long runs of accented letters, and never the pairs that UTF-8 writes them as.
  if (!stated && !/[^\0-\x7f]{5}|[ÃÂ][^\0-\x7fÀ-ÿ]|â€|^ï»¿|\uFFFD/.test(western)) return 'windows-1252';
  throw badInput(
    `The file is ${stated ? 'not UTF-8' : 'neither UTF-8 throughout nor Windows-1252'}. ` +
      `Save it as UTF-8, or give its \`encoding\`, such as "${guess?.name.replace('UTF-8', 'windows-1252') ?? 'windows-1251'}".`,
  );
}

/** A file's text, without its byte-order mark. */
export function textOf(path: string, encoding: string): AsyncIterable<string> {
  return pipeline(createReadStream(path), iconv.decodeStream(encoding), () => {}) as AsyncIterable<string>;
}
