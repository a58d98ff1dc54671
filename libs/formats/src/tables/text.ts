import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import iconv from 'iconv-lite';

const HEAD_BYTES = 64 * 1024;

export function headOf(path: string): Promise<Buffer> {
  return buffer(createReadStream(path, { end: HEAD_BYTES - 1 }));
}

/** A file's text, without its byte-order mark. */
export function textOf(path: string, encoding: string): AsyncIterable<string> {
  return pipeline(createReadStream(path), iconv.decodeStream(encoding), () => {}) as AsyncIterable<string>;
}
