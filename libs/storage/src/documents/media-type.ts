import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';

const HEAD_BYTES = 4096;

// oxlint-disable-next-line no-control-regex
const BINARY = /[\0-\x06\x0e-\x19\x1c-\x1f]/;
const UTF16_MARK = /^(\xff\xfe|\xfe\xff)/;
const PDF = /^(\xef\xbb\xbf)?\s*%PDF-/;

/** A file's type, by its bytes. Text is settled first, since "BMI,age" and "GIFT" begin as images do. */
export async function mediaTypeOf(path: string): Promise<string> {
  const head = (await buffer(createReadStream(path, { end: HEAD_BYTES - 1 }))).toString('latin1');
  if (PDF.test(head)) return 'application/pdf';
  if (UTF16_MARK.test(head) || !BINARY.test(head)) return 'text/plain';
  const { fileTypeFromFile } = await import('file-type');
  const mime = (await fileTypeFromFile(path))?.mime ?? 'application/octet-stream';
  return mime === 'image/apng' ? 'image/png' : mime;
}
