import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import {
  getDocument,
  type PDFDocumentProxy,
  type PDFPageProxy,
  VerbosityLevel,
} from 'pdfjs-dist/legacy/build/pdf.mjs';
import { LIMITS } from '#core/limits';
import { filledIn } from './form-fields.ts';
import { unpackStreams } from './packed-streams.ts';
import type { Look, PdfCheck, Rendered, RenderRequest } from './pdf.ts';
import { readingOrder } from './reading-order.ts';
import { isBareScan, mayBeScan } from './scans.ts';

const PDFJS = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));

/** Unless it is to `stopAtErrors`, pdf.js gives what it could read of a damaged page as if that were all. */
async function withPdf<T>(
  source: { data: Uint8Array; stopAtErrors: boolean },
  work: (pdf: PDFDocumentProxy) => Promise<T>,
): Promise<T> {
  const task = getDocument({
    ...source,
    cMapUrl: join(PDFJS, 'cmaps/'),
    standardFontDataUrl: join(PDFJS, 'standard_fonts/'),
    wasmUrl: join(PDFJS, 'wasm/'),
    verbosity: VerbosityLevel.ERRORS,
  });
  try {
    return await work(await task.promise);
  } catch (error) {
    // pdf.js's own errors are not true Errors, and would leave this thread as plain objects.
    const { name, message } = error as Error;
    throw Object.assign(new Error(message), { name });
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

async function textOf(page: PDFPageProxy): Promise<string> {
  const { items } = await page.getTextContent();
  return readingOrder(
    items.filter((item) => 'str' in item),
    await filledIn(page),
  );
}

export async function check(bytes: Uint8Array): Promise<PdfCheck> {
  try {
    await unpackStreams(bytes);
    return await withPdf({ data: bytes, stopAtErrors: true }, async (pdf): Promise<PdfCheck> => {
      if (pdf.numPages > LIMITS.attachmentPages) return { pages: pdf.numPages };
      if (pdf.numPages === 0) return { problem: 'broken' };
      const pages: string[] = [];
      for await (const page of pagesOf(pdf)) pages.push(await textOf(page));
      return { pages: pdf.numPages, text: pages.some(mayBeScan) ? undefined : pages.join('\n\n') };
    });
  } catch (error) {
    return { problem: (error as Error).name === 'PasswordException' ? 'locked' : 'broken' };
  }
}

export function text(bytes: Uint8Array): Promise<string> {
  return withPdf({ data: bytes, stopAtErrors: true }, async (pdf) => {
    const pages: string[] = [];
    let hasText = false;
    for await (const page of pagesOf(pdf)) {
      const read = await textOf(page);
      const scanned = mayBeScan(read) && (await isBareScan(page));
      if (scanned) pages.push(`[Page ${page.pageNumber} is an image, with no text layer.]`);
      if (read) pages.push(read);
      hasText ||= read !== '' && !scanned;
    }
    return hasText ? pages.join('\n\n') : '';
  });
}

/** A JPEG of each page in turn, all drawn on one canvas. */
async function* jpegsOf(pdf: PDFDocumentProxy, { longSide, quality }: Look): AsyncGenerator<Buffer> {
  const canvas = createCanvas(1, 1);
  for await (const page of pagesOf(pdf)) {
    const { width, height } = page.getViewport({ scale: 1 });
    const viewport = page.getViewport({ scale: longSide / Math.max(width, height) });
    canvas.width = Math.max(1, Math.round(viewport.width));
    canvas.height = Math.max(1, Math.round(viewport.height));
    await page.render({ canvas: canvas as never, viewport }).promise;
    yield canvas.encodeSync('jpeg', quality);
  }
}

/** Stops after `mostPages`, or before the page that would take it past `mostBytes`. */
export function render({
  bytes,
  look,
  mostPages = Infinity,
  mostBytes = Infinity,
}: RenderRequest): Promise<Rendered<Uint8Array>> {
  return withPdf({ data: bytes, stopAtErrors: false }, async (pdf) => {
    const jpegs: Buffer[] = [];
    let total = 0;
    for await (const jpeg of jpegsOf(pdf, look)) {
      total += jpeg.length;
      if (total > mostBytes || jpegs.push(jpeg) >= mostPages) break;
    }
    return { jpegs, pages: pdf.numPages };
  });
}
