import { WorkerPool } from '#config/worker-pool';

const pool = new WorkerPool('libs/formats/src/pdf/pdf.worker.ts');

export type PdfCheck = { pages: number } | { problem: 'locked' | 'broken' };

/** Each of these runs in a worker thread, and throws a DeadlineError for a file that takes too long. */
export function checkPdf(bytes: Uint8Array): Promise<PdfCheck> {
  return pool.run({ name: 'check', input: bytes, deadlineMs: 30_000 });
}

/** Its text in reading order, with a blank line between pages. Empty where it has no text layer. */
export function pdfText(bytes: Uint8Array): Promise<string> {
  return pool.run({ name: 'text', input: bytes, deadlineMs: 300_000 });
}

/** A JPEG of each page, or null where together they would be over `mostBytes`. */
export async function pdfPageImages(bytes: Uint8Array, mostBytes: number): Promise<Buffer[] | null> {
  const images = await pool.run<Uint8Array[] | null>({
    name: 'pageImages',
    input: { bytes, mostBytes },
    deadlineMs: 300_000,
  });
  return images?.map((image) => Buffer.from(image.buffer, image.byteOffset, image.length)) ?? null;
}
