// Text extraction and page rendering of a 200-page PDF, in the worker threads, and what they cost the event loop.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { pdfPageImages, pdfText } from '#formats/pdf/pdf';
import { pdfOf, proseOf } from '../../e2e/documents/files.ts';
import { report, timed } from '../support/measure.ts';
import { scaled } from '../support/workload.ts';

export default async function pdf() {
  const pages = Array.from({ length: scaled(200) }, (_, page) => proseOf(`page ${page}`));
  const bytes = await pdfOf(pages);
  const first = await pdfOf(['Warm']);
  report('The first PDF, with the start of a thread', (await timed(() => pdfText(first))).ms, 'ms');

  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const text = await timed(() => pdfText(bytes));
  const images = await timed(() => pdfPageImages(bytes, Infinity));
  delay.disable();
  if (text.value !== pages.join('\n\n')) throw new Error('The extracted text is not what was written.');
  report('Text, on one thread', (pages.length / text.ms) * 1000, 'pages/s');
  report('Page images, on one thread', (images.value.length / images.ms) * 1000, 'pages/s');
  report("The event loop's longest delay meanwhile", delay.max / 1e6, 'ms');
}
