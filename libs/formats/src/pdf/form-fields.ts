import type { PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { TextRun } from './text-lines.ts';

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
export async function filledIn(page: PDFPageProxy): Promise<TextRun[]> {
  return ((await page.getAnnotations()) as Annotation[]).flatMap((annotation) => {
    const str = annotation.hidden ? '' : shownBy(annotation).trim();
    const [left, bottom, right, top] = annotation.rect;
    const baseline = Math.max((top + bottom) / 2, top - 12) - 3;
    return str ? { str, dir: 'ltr', width: right - left, transform: [10, 0, 0, 10, left, baseline] } : [];
  });
}
