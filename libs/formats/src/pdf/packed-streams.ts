import { finished } from 'node:stream/promises';
import { constants, createInflate } from 'node:zlib';

const FLATE_ALONE = /\/Filter\s*(\[\s*\/FlateDecode\s*\]|\/FlateDecode)/;
const PICTURE_OR_FONT = /\/Subtype\s*\/(Image|Type1C|CIDFontType0C|OpenType)|\/Length1/;

/**
 * Throws where a compressed stream is corrupt. pdf.js ignores checksums, and would give what comes before the damage
 * as the whole page. An encrypted file's streams cannot be checked from outside.
 */
export async function unpackStreams(pdf: Uint8Array): Promise<void> {
  const source = Buffer.from(pdf.buffer, pdf.byteOffset, pdf.length).toString('latin1');
  if (/\/Encrypt\s*(\d|<<)/.test(source)) return;
  const opening = />>\s*stream\r?\n/g;
  let end = 0;
  for (let found = opening.exec(source); found; found = opening.exec(source)) {
    const before = source.slice(end, found.index);
    const dictionary = before.slice(before.lastIndexOf(' obj') + 1);
    const start = opening.lastIndex;
    end = source.indexOf('endstream', start);
    if (end < 0) return;
    opening.lastIndex = end;
    // Some producers leave a stream empty, or leave out its checksum.
    if (end - start <= 2 || !FLATE_ALONE.test(dictionary) || PICTURE_OR_FONT.test(dictionary)) continue;
    const inflate = createInflate({ finishFlush: constants.Z_SYNC_FLUSH });
    await finished(inflate.end(pdf.subarray(start, end)).resume(), { writable: false });
  }
}
