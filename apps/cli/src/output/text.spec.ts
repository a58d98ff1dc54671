import * as fc from 'fast-check';
import { escapeMarkdown } from './markdown.ts';
import { progressText, RateMeter } from './progress.ts';
import { layOut } from './terminal.ts';
import { oneLine } from './text.ts';

const anyText = fc.string({
  unit: fc
    .oneof(fc.integer({ min: 0, max: 0xff }), fc.integer({ min: 0, max: 0xffff }))
    .map((code) => String.fromCharCode(code)),
});

it('leaves nothing that a terminal or XML would act on, however the text is cut', async () => {
  await fc.assert(
    fc.property(
      anyText,
      fc.integer({ min: 1, max: 12 }),
      (text, length) => !/[\p{Cc}\p{Cs}\ufffe\uffff]/u.test(oneLine(text, length)),
    ),
    { seed: 1, numRuns: 1000 },
  );
});

it('leaves no Markdown mark unescaped', async () => {
  await fc.assert(
    fc.property(
      anyText,
      (text) => !/[\\`*_[\]<>|~&\n]/.test(escapeMarkdown(text).replace(/\\[ -/:-@[-`{-~]/g, '')),
    ),
    { seed: 1, numRuns: 1000 },
  );
});

it('lines up columns of wide characters', () => {
  const lines = layOut({
    columns: [{ title: 'name' }, { title: 'n', numeric: true }],
    rows: [
      ['雪', '10'],
      ['abc', '2'],
    ],
  });
  expect(lines.slice(1)).toEqual(['雪    10', 'abc    2']);
});

it('takes the time left from the rate of late', () => {
  const meter = new RateMeter();
  expect(meter.record(500, 0)).toBeNull();
  meter.record(1500, 10_000);
  const rate = meter.record(1600, 60_000);
  expect(progressText({ done: 1600, total: 1800, costUsd: 1.5, statusReason: null }, rate)).toBe(
    '1,600/1,800 · 2.0/s · $1.50 · 1 min 40 s left',
  );
});
