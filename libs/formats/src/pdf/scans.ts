import { OPS, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';

/** A scanner's stamp or a page number is not a text layer. */
const STAMP_CHARACTERS = 80;

const INVISIBLE = 3;

export const mayBeScan = (read: string): boolean => read.length < STAMP_CHARACTERS;

/** Whether images cover most of a page, and no OCR program has laid invisible text over them. */
export async function isBareScan(page: PDFPageProxy): Promise<boolean> {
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
