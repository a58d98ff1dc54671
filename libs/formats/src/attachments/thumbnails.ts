import { type Rendered, renderPdf } from '../pdf/pdf.ts';
import { shrinkImage } from './images.ts';

const look = { longSide: 1100, quality: 70 };
const DEADLINE_MS = 30_000;

/** Small JPEGs of a PDF's first pages, or of an image. There are none for any other file, or one that cannot be drawn. */
export async function thumbnails(bytes: Uint8Array, mediaType: string, mostPages: number): Promise<Rendered> {
  const none = { jpegs: [], pages: 0 };
  try {
    if (mediaType === 'application/pdf') return await renderPdf({ bytes, look, mostPages }, DEADLINE_MS);
    return /^image\/(png|jpeg|webp|gif)$/.test(mediaType)
      ? { jpegs: [await shrinkImage(bytes, look)], pages: 1 }
      : none;
  } catch {
    return none;
  }
}
