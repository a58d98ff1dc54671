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
import { unpackStreams } from './packed-streams.ts';
import type { Look, PdfCheck, Rendered, RenderRequest } from './pdf.ts';
import { readingOrder } from './reading-order.ts';
import type { TextRun } from './text-lines.ts';

const PDFJS = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));

/** A scanner's stamp or a page number is not a text layer. */
const STAMP_CHARACTERS = 80;

const INVISIBLE = 3;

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

/** Whether images cover most of a page, and no OCR program has laid invisible text over them. */
async function isBareScan(page: PDFPageProxy): Promise<boolean> {
  const { fnArray, argsArray } = await page.getOperatorList();
  const saved: number[] = [];
  // An image fills the unit square, so its area is the determinant of the transform in force.
  let scale = 1;
  let area = 0;
  const transform = ([a = 1, b = 0, c = 0, d = 1]: Iterable<number>): void => {
    scale *= Math.abs(a * d - b * c);
  };
  for (const [at, op] of fnArray.entries()) {
    if (op === OPS.setTextRenderingMode && (argsArray[at] as number[])[0] === INVISIBLE) return false;
    if (op === OPS.save || op === OPS.paintFormXObjectBegin) saved.push(scale);
    if (op === OPS.restore || op === OPS.paintFormXObjectEnd) scale = saved.pop() ?? 1;
    if (op === OPS.transform) transform(argsArray[at] as number[]);
    if (op === OPS.paintFormXObjectBegin) transform((argsArray[at] as [number[] | null])[0] ?? []);
    if ([OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject].includes(op))
      area += scale;
  }
  const { width, height } = page.getViewport({ scale: 1 });
  return area > (width * height) / 2;
}

interface Annotation {
  rect: [number, number, number, number];
  hidden?: boolean;
  subtype: string;
  fieldValue?: string | string[] | null;
  checkBox?: boolean;
  radioButton?: boolean;
  exportValue?: string;
  buttonValue?: string;
  contentsObj?: { str: string };
}

function shownBy({
  subtype,
  fieldValue,
  checkBox,
  radioButton,
  exportValue,
  buttonValue,
  contentsObj,
}: Annotation): string {
  if (subtype === 'FreeText') return contentsObj?.str ?? '';
  if (checkBox || radioButton) return fieldValue === (exportValue ?? buttonValue) ? '[x]' : '[ ]';
  return [fieldValue ?? []].flat().join(', ');
}

/** What has been typed or ticked on a page, which is no part of its own text. */
async function filledIn(page: PDFPageProxy): Promise<TextRun[]> {
  return ((await page.getAnnotations()) as Annotation[]).flatMap((annotation) => {
    const str = annotation.hidden ? '' : shownBy(annotation).trim();
    const [left, bottom, right, top] = annotation.rect;
    const baseline = Math.max((top + bottom) / 2, top - 12) - 3;
    return str ? { str, dir: 'ltr', width: right - left, transform: [10, 0, 0, 10, left, baseline] } : [];
  });
}

async function textOf(page: PDFPageProxy): Promise<string> {
  const { items } = await page.getTextContent();
  return readingOrder(
    items.filter((item) => 'str' in item),
    await filledIn(page),
  );
}

const mayBeScan = (read: string): boolean => read.length < STAMP_CHARACTERS;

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
