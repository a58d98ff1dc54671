import { readFileSync } from 'node:fs';
import { loadImage } from '@napi-rs/canvas';
import { degrees, setTextRenderingMode, TextRenderingMode } from 'pdf-lib';
import { thumbnails } from '#formats/attachments/thumbnails';
import { checkPdf, pdfPageImages, pdfText } from '#formats/pdf/pdf';
import { chinesePdf, imageOf, pdfOf, proseOf, scanLastPage, setContent } from './files.ts';

const squeezed = (text) => text.trim().replace(/\s+/g, ' ');

it.each(['advisory', 'indicators', 'notice-fr', 'incident-report'])(
  'extracts the exact text of %s.pdf',
  async (name) => {
    const text = await pdfText(readFileSync(`seed/documents/${name}.pdf`));
    expect(squeezed(text)).toBe(squeezed(readFileSync(`seed/texts/${name}.txt`, 'utf8')));
  },
);

it('extracts Chinese from a font that is not embedded', async () => {
  expect(await pdfText(await chinesePdf('网络威胁情报'))).toBe('网络威胁情报');
});

it('extracts what was typed and ticked in a form, beside its labels', async () => {
  const form = await pdfOf(['Host:\nPatched:\nRestarted:'], (pdf) => {
    const host = pdf.getForm().createTextField('host');
    host.setText('ci-02');
    host.addToPage(pdf.getPage(0), { x: 130, y: 776, width: 90, height: 16 });
    for (const [name, y] of [
      ['patched', 760],
      ['restarted', 743],
    ] as const) {
      pdf.getForm().createCheckBox(name).addToPage(pdf.getPage(0), { x: 130, y, width: 14, height: 14 });
    }
    pdf.getForm().getCheckBox('patched').check();
  });
  expect(squeezed(await pdfText(form))).toBe('Host: ci-02 Patched: [x] Restarted: [ ]');
});

it("finds no text layer in a scan that bears only a scanner's stamp, and marks a scanned page among others", async () => {
  expect(await pdfText(await pdfOf(['Scanned with an app'], scanLastPage))).toBe('');
  expect(await pdfText(await pdfOf(['Total: 42', ''], scanLastPage))).toBe(
    'Total: 42\n\n[Page 2 is an image, with no text layer.]',
  );
});

it('keeps the text that an OCR program has laid over a scan, however short', async () => {
  const receipt = await pdfOf([], async (pdf) => {
    pdf.addPage().pushOperators(setTextRenderingMode(TextRenderingMode.Invisible));
    pdf.getPage(0).drawText('Total: 42', { x: 50, y: 700 });
    await scanLastPage(pdf);
  });
  expect(await pdfText(receipt)).toBe('Total: 42');
});

it('gives the text with the check, unless a page may be a scan', async () => {
  const pdf = await pdfOf([proseOf('one'), proseOf('two')]);
  expect(await checkPdf(pdf)).toEqual({ pages: 2, text: await pdfText(pdf) });
  expect(await checkPdf(await pdfOf([proseOf('one'), ''], scanLastPage))).toEqual({ pages: 2 });
});

it('never gives part of a damaged page as if it were the whole', async () => {
  const damage = (pdf) => setContent(pdf, `BT ${'x'.repeat(200)} ET`);
  expect(await checkPdf(await pdfOf([...'1234567'], damage))).toEqual({ problem: 'broken' });
  await expect(pdfText(await pdfOf([...'1234567'], damage))).rejects.toThrow(/token too long/);
});

it.each([0, 2, 200])('finds a page whose packed content is overwritten from byte %i', async (offset) => {
  const pdf = await pdfOf(['One', proseOf('two')]);
  const at = pdf.lastIndexOf('>>\nstream\n') + 10 + offset;
  expect(await checkPdf(pdf.fill(0xff, at, at + 20))).toEqual({ problem: 'broken' });
});

it('renders each page upright at 2,000 pixels, and stops at a limit', async () => {
  const pdf = await pdfOf(['One', 'Two'], (made) => made.getPage(1).setRotation(degrees(90)));
  const images = await Promise.all((await pdfPageImages(pdf, Infinity))!.map((image) => loadImage(image)));
  expect(images.map(({ width, height }) => [width, height])).toEqual([
    [1414, 2000],
    [2000, 1414],
  ]);
  expect(await pdfPageImages(pdf, 1000)).toBeNull();
});

it("makes thumbnails of a PDF's first pages and of an image, and none of text or of an image too large to decode", async () => {
  const sizes = async (bytes, mediaType) => {
    const { jpegs, pages } = await thumbnails(bytes, mediaType, 2);
    return { pages, heights: await Promise.all(jpegs.map(async (jpeg) => (await loadImage(jpeg)).height)) };
  };
  expect(await sizes(await pdfOf([...'123']), 'application/pdf')).toEqual({
    pages: 3,
    heights: [1100, 1100],
  });
  expect(await sizes(readFileSync('seed/documents/scanned-memo.jpg'), 'image/jpeg')).toEqual({
    pages: 1,
    heights: [1100],
  });
  expect(await sizes(imageOf('webp'), 'image/webp')).toEqual({ pages: 1, heights: [40] });
  expect(await sizes(Buffer.from('Text'), 'text/plain')).toEqual({ pages: 0, heights: [] });
  const vast = imageOf('png');
  vast.writeUInt32BE(2_000_000, 16);
  expect(await sizes(vast, 'image/png')).toEqual({ pages: 0, heights: [] });
});
