import { imageDimensionsFromData } from 'image-dimensions';

/** A small file can claim to be an image that would take gigabytes to decode. */
export function isSafeToDecode(image: Uint8Array): boolean {
  const { width = 0, height = 0 } = imageDimensionsFromData(image) ?? {};
  return width * height <= 50_000_000;
}
