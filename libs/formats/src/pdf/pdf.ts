import { WorkerPool } from '#config/worker-pool';

const pool = new WorkerPool('libs/formats/src/pdf/pdf.worker.ts');

/** `text` is left out where a page may be a scan, since telling that means decoding its images. */
export type PdfCheck = { pages: number; text?: string } | { problem: 'locked' | 'broken' };

/** The size, in pixels, and the quality of a JPEG. */
export interface Look {
  longSide: number;
  quality: number;
}

export interface RenderRequest {
  bytes: Uint8Array;
  look: Look;
  mostPages?: number;
  mostBytes?: number;
}

export interface Rendered<Bytes = Buffer> {
  jpegs: Bytes[];
  /** In the whole file. */
  pages: number;
}

/** About 170 dpi on A4, and the most that every provider takes. */
const FOR_READING: Look = { longSide: 2000, quality: 90 };

/** Each of these runs in a worker thread, and throws a DeadlineError for a file that takes too long. */
export function checkPdf(bytes: Uint8Array): Promise<PdfCheck> {
  return pool.run({ name: 'check', input: bytes, deadlineMs: 120_000 });
}

/** Its text in reading order, with a blank line between pages. Empty where it has no text layer. */
export function pdfText(bytes: Uint8Array): Promise<string> {
  return pool.run({ name: 'text', input: bytes, deadlineMs: 300_000 });
}

export async function renderPdf(input: RenderRequest, deadlineMs: number): Promise<Rendered> {
  const { jpegs, pages } = await pool.run<Rendered<Uint8Array>>({ name: 'render', input, deadlineMs });
  return { jpegs: jpegs.map((jpeg) => Buffer.from(jpeg.buffer, jpeg.byteOffset, jpeg.length)), pages };
}

/** A JPEG of each page, or null where together they would be over `mostBytes`. */
export async function pdfPageImages(bytes: Uint8Array, mostBytes: number): Promise<Buffer[] | null> {
  const { jpegs, pages } = await renderPdf({ bytes, look: FOR_READING, mostBytes }, 300_000);
  return jpegs.length === pages ? jpegs : null;
}
