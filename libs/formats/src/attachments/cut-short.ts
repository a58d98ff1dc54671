import { imageDimensionsFromData } from 'image-dimensions';

const START_OF_SCAN = 0xda;
const END_OF_JPEG = Buffer.from([0xff, 0xd9]);
const END_OF_GIF = Buffer.from([0, 0x3b]);

/** Passes over the headers, since they may hold a whole thumbnail. */
function jpegEnds(bytes: Buffer): boolean {
  let at = 2;
  while (at + 4 <= bytes.length && bytes[at] === 0xff && bytes[at + 1] !== START_OF_SCAN) {
    at += bytes[at + 1] === 0xff ? 1 : 2 + bytes.readUInt16BE(at + 2);
  }
  return bytes.includes(END_OF_JPEG, at);
}

/** A file may have more after its end, as phones and editors add. */
const ENDS: Record<string, ((bytes: Buffer) => boolean) | undefined> = {
  'image/png': (bytes) => bytes.includes('\0\0\0\0IEND'),
  'image/jpeg': jpegEnds,
  'image/webp': (bytes) => bytes.readUInt32LE(4) + 8 <= bytes.length,
  'image/gif': (bytes) => bytes.subarray(-256).includes(END_OF_GIF),
};

/** Decoders draw what there is of such an image and say nothing, so a model would be scored on part of it. */
export function isCutShort(image: Buffer, mediaType: string): boolean {
  return imageDimensionsFromData(image) !== undefined && ENDS[mediaType]?.(image) === false;
}
