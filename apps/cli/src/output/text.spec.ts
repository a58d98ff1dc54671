import * as fc from 'fast-check';
import { escapeMarkdown } from './markdown.ts';
import { progressText, RateMeter } from './progress.ts';
import { layOut } from './terminal.ts';
import { dollars, duration, oneLine, percent } from './text.ts';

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

it('never rounds a figure to all or to nothing', () => {
  expect([0.99999, 0.00001, 1, 0].map(percent)).toEqual(['99.9%', '0.1%', '100%', '0%']);
  expect([0.000042, 0.5, 1234.5, null].map(dollars)).toEqual(['$0.000042', '$0.50', '$1,234.50', '–']);
  expect([999.7, 59_700, 3_600_000].map(duration)).toEqual(['1.0 s', '1 min 0 s', '1 h 0 min']);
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
