// Files for tests and benchmarks, made on the spot.
import { randomFillSync } from 'node:crypto';
import { createCanvas } from '@napi-rs/canvas';
import { PDFDocument, PDFHexString, PDFName, PDFString } from 'pdf-lib';

/** A PDF with one page for each text. `finish` may add to it. */
export async function pdfOf(pages, finish: (pdf: PDFDocument) => unknown = () => {}) {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  for (const text of pages) pdf.addPage().drawText(text, { x: 50, y: 780, size: 14, lineHeight: 17 });
  await finish(pdf);
  return Buffer.from(await pdf.save({ useObjectStreams: false }));
}

/** Fills the last page with a picture, as a scanner does. */
export async function scanLastPage(pdf, png = imageOf('png')) {
  const page = pdf.getPages().at(-1);
  page.drawImage(await pdf.embedPng(png), page.getSize());
}

/** Its password is not the empty one, so it cannot be opened. */
export const lockedPdf = () =>
  pdfOf(['Secret'], ({ context }) => {
    const key = PDFHexString.of('ab'.repeat(32));
    context.trailerInfo.Encrypt = context.register(
      context.obj({ Filter: 'Standard', V: 1, R: 2, P: -44, O: key, U: key }),
    );
    context.trailerInfo.ID = context.obj([key, key]);
  });

/** Replaces the last page's content with these operators. */
export function setContent(pdf, operators) {
  pdf
    .getPages()
    .at(-1)
    .node.set(PDFName.of('Contents'), pdf.context.register(pdf.context.stream(operators)));
}

/** Chinese in a font that is only named, so that reading it takes pdf.js's character maps. */
export const chinesePdf = (text) =>
  pdfOf([''], (pdf) => {
    const BaseFont = 'STSong-Light';
    const CIDSystemInfo = { Registry: PDFString.of('Adobe'), Ordering: PDFString.of('GB1'), Supplement: 4 };
    const FontDescriptor = { Type: 'FontDescriptor', FontName: BaseFont, Flags: 6 };
    const DescendantFonts = [
      { Type: 'Font', Subtype: 'CIDFontType0', BaseFont, CIDSystemInfo, FontDescriptor },
    ];
    const font = pdf.context.obj({
      Type: 'Font',
      Subtype: 'Type0',
      BaseFont,
      Encoding: 'UniGB-UCS2-H',
      DescendantFonts,
    });
    pdf.getPage(0).node.setFontDictionary(PDFName.of('Song'), pdf.context.register(font));
    setContent(
      pdf,
      `BT /Song 14 Tf 50 700 Td <${Buffer.from(text, 'utf16le').swap16().toString('hex')}> Tj ET`,
    );
  });

export function imageOf(format, shade = 'grey') {
  const canvas = createCanvas(40, 40);
  Object.assign(canvas.getContext('2d'), { fillStyle: shade }).fillRect(0, 0, 40, 40);
  return canvas.encodeSync(format);
}

/** A PNG of noise, which does not compress, of about this many bytes. */
export function noisyPng(bytes) {
  const side = Math.round(Math.sqrt(bytes / 4));
  const canvas = createCanvas(side, side);
  const noise = canvas.getContext('2d').createImageData(side, side);
  randomFillSync(noise.data);
  canvas.getContext('2d').putImageData(noise, 0, 0);
  return canvas.encodeSync('png');
}

/** A full page of text. */
export const proseOf = (label) =>
  Array.from(
    { length: 42 },
    (_, line) => `Line ${line} of ${label} says that the night shift saw nothing new.`,
  ).join('\n');
