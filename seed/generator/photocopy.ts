import { type Canvas, createCanvas, loadImage } from '@napi-rs/canvas';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { pdfPageImages } from '#formats/pdf/pdf';

export interface Copier {
  seed: number;
  skewDegrees: number;
  /** How sharply it turns grey into black or white. */
  contrast: number;
  /** The brightness of blank paper, out of 255. */
  paper: number;
}

/** Prints a PDF's first page and scans it: askew, softened, unevenly toned and speckled. */
export async function photocopy(
  pdf: Uint8Array,
  { seed, skewDegrees, contrast, paper }: Copier,
): Promise<Canvas> {
  const generator = xoroshiro128plus(seed);
  const random = (): number => uniformFloat64(generator);
  const [printed] = (await pdfPageImages(pdf, Infinity)) ?? [];
  if (!printed) throw new Error('The page was not rendered.');
  const page = await loadImage(printed);
  const { width, height } = page;
  const canvas = createCanvas(width, height);
  const glass = canvas.getContext('2d');

  // The lid shows dark where the page does not cover the glass.
  glass.fillStyle = '#555';
  glass.fillRect(0, 0, width, height);
  glass.translate(width / 2, height / 2);
  glass.rotate((skewDegrees * Math.PI) / 180);
  glass.translate(-width / 2, -height / 2);
  glass.filter = 'blur(0.7px)';
  glass.drawImage(page, -6, -14, width + 24, height + 34);

  const spot = (x: number, y: number, radius: number, shade: string): void => {
    // Beside a letter, a speck could pass for an accent or a full stop, and no reader could be right.
    if (glass.getImageData(x - 14, y - 14, 28, 28).data.some((level) => level < 128)) return;
    glass.fillStyle = shade;
    glass.beginPath();
    glass.ellipse(x, y, radius, radius * (0.6 + random() * 0.4), random() * Math.PI, 0, 2 * Math.PI);
    glass.fill();
  };
  glass.filter = 'none';
  for (let specks = 0; specks < 800; specks++) {
    spot(
      random() * width,
      random() * height,
      0.5 + random() ** 6 * 2,
      `rgb(0 0 0 / ${0.4 + random() * 0.6})`,
    );
  }
  glass.fillStyle = '#444';
  for (const y of [0.365, 0.635]) {
    glass.beginPath();
    glass.arc(58, y * height, 19, 0, 2 * Math.PI);
    glass.fill();
  }

  const scan = glass.getImageData(0, 0, width, height);
  const streak = Math.floor(width * (0.93 + random() * 0.03));
  for (let at = 0; at < width * height; at++) {
    const [x, y] = [at % width, Math.floor(at / width)];
    const toner = 0.05 * Math.sin(y / 170 + seed) + 0.03 * Math.sin(x / 260);
    const dirt = 0.42 * Math.exp(-x / 26) + (Math.abs(x - streak) < 2 ? 0.27 : 0);
    const light = (scan.data[at * 4] ?? 255) / 255 + toner - dirt + (random() - 0.5) * 0.3;
    const tone = Math.min(1, Math.max(0, (light - 0.62) * contrast + 0.5));
    scan.data.fill(24 + (paper - 24) * tone, at * 4, at * 4 + 3);
  }
  glass.putImageData(scan, 0, 0);
  return canvas;
}
