import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import {
  getDocument,
  OPS,
  type PDFDocumentProxy,
  type PDFPageProxy,
  VerbosityLevel,
} from 'pdfjs-dist/legacy/build/pdf.mjs';
import { LIMITS } from '#core/limits';
import type { PdfCheck } from './pdf.ts';
import { readingOrder } from './reading-order.ts';

const PDFJS = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));

/** About 170 dpi on A4, and the most that every provider takes. */
const LONG_SIDE_PIXELS = 2000;
const JPEG_QUALITY = 90;

/** A scanner's stamp or a page number is not a text layer. */
const STAMP_CHARACTERS = 80;

async function withPdf<T>(data: Uint8Array, work: (pdf: PDFDocumentProxy) => Promise<T>): Promise<T> {
  const task = getDocument({
    data,
    cMapUrl: join(PDFJS, 'cmaps/'),
    standardFontDataUrl: join(PDFJS, 'standard_fonts/'),
    wasmUrl: join(PDFJS, 'wasm/'),
    verbosity: VerbosityLevel.ERRORS,
  });
  try {
    return await work(await task.promise);
  } finally {
    await task.destroy();
  }
}

async function* pagesOf(pdf: PDFDocumentProxy): AsyncGenerator<PDFPageProxy> {
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    yield page;
    page.cleanup();
  }
}

/** The share of a page that images cover. */
async function imageCover(page: PDFPageProxy): Promise<number> {
  const { fnArray, argsArray } = await page.getOperatorList();
  const saved: number[] = [];
  // An image fills the unit square, so its area is the determinant of the transform in force.
  let scale = 1;
  let area = 0;
  const transform = ([a = 1, b = 0, c = 0, d = 1]: Iterable<number>): void => {
    scale *= Math.abs(a * d - b * c);
  };
  for (const [at, op] of fnArray.entries()) {
    if (op === OPS.save || op === OPS.paintFormXObjectBegin) saved.push(scale);
    if (op === OPS.restore || op === OPS.paintFormXObjectEnd) scale = saved.pop() ?? 1;
    if (op === OPS.transform) transform(argsArray[at] as number[]);
    if (op === OPS.paintFormXObjectBegin) transform((argsArray[at] as [number[] | null])[0] ?? []);
    if ([OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject].includes(op))
      area += scale;
  }
  const { width, height } = page.getViewport({ scale: 1 });
  return area / (width * height);
}

export async function check(bytes: Uint8Array): Promise<PdfCheck> {
  try {
    return await withPdf(bytes, async (pdf): Promise<PdfCheck> => {
      if (pdf.numPages <= LIMITS.attachmentPages) await Array.fromAsync(pagesOf(pdf));
      return pdf.numPages > 0 ? { pages: pdf.numPages } : { problem: 'broken' };
    });
  } catch (error) {
    return { problem: (error as Error).name === 'PasswordException' ? 'locked' : 'broken' };
  }
}

export function text(bytes: Uint8Array): Promise<string> {
  return withPdf(bytes, async (pdf) => {
    const pages: string[] = [];
    let hasText = false;
    for await (const page of pagesOf(pdf)) {
      const { items } = await page.getTextContent();
      const read = readingOrder(items.filter((item) => 'str' in item));
      const scanned = read.length < STAMP_CHARACTERS && (await imageCover(page)) > 0.5;
      if (scanned) pages.push(`[Page ${page.pageNumber} is an image, with no text layer.]`);
      if (read) pages.push(read);
      hasText ||= read !== '' && !scanned;
    }
    return hasText ? pages.join('\n\n') : '';
  });
}

export function pageImages({
  bytes,
  mostBytes,
}: {
  bytes: Uint8Array;
  mostBytes: number;
}): Promise<Buffer[] | null> {
  return withPdf(bytes, async (pdf) => {
    const images: Buffer[] = [];
    const canvas = createCanvas(1, 1);
    let total = 0;
    for await (const page of pagesOf(pdf)) {
      const { width, height } = page.getViewport({ scale: 1 });
      const viewport = page.getViewport({ scale: LONG_SIDE_PIXELS / Math.max(width, height) });
      canvas.width = Math.max(1, Math.round(viewport.width));
      canvas.height = Math.max(1, Math.round(viewport.height));
      await page.render({ canvas: canvas as never, viewport }).promise;
      const image = canvas.encodeSync('jpeg', JPEG_QUALITY);
      total += image.length;
      if (total > mostBytes) return null;
      images.push(image);
    }
    return images;
  });
}
