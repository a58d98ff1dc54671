import { isSafeToDecode } from '#core/attachments/image-size';
import { draw, type Rendered } from '../pdf/pdf.ts';

const look = { longSide: 1100, quality: 70 };
const DEADLINE_MS = 30_000;

/** Small JPEGs of a PDF's first pages, or of an image. There are none for any other file, or one that cannot be drawn. */
export async function thumbnails(bytes: Uint8Array, mediaType: string, mostPages: number): Promise<Rendered> {
  const none = { jpegs: [], pages: 0 };
  const isPdf = mediaType === 'application/pdf';
  if (!isPdf && !(mediaType.startsWith('image/') && isSafeToDecode(bytes))) return none;
  return draw(isPdf ? 'render' : 'shrink', { bytes, look, mostPages }, DEADLINE_MS).catch(() => none);
}
