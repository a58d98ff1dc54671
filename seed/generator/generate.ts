// Writes the benchmark's documents and texts into seed/, or into the folder given as an argument.
import { mkdir, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { advisory } from './advisory.ts';
import { blockList } from './block-list.ts';
import { frenchNotice } from './french-notice.ts';
import { incidentReport } from './incident-report.ts';
import { indicators } from './indicators.ts';
import { memo } from './memo.ts';
import { photocopy } from './photocopy.ts';
import { Sheet } from './sheet.ts';

interface Original {
  file: string;
  set: (sheet: Sheet) => void;
  scan?: (pdf: Uint8Array) => Promise<Uint8Array>;
}

const ORIGINALS: Original[] = [
  { file: 'advisory.pdf', set: advisory },
  { file: 'indicators.pdf', set: indicators },
  { file: 'notice-fr.pdf', set: frenchNotice },
  { file: 'incident-report.pdf', set: incidentReport },
  {
    file: 'scanned-memo.jpg',
    set: memo,
    scan: async (pdf) =>
      (await photocopy(pdf, { seed: 4, skewDegrees: -1.3, contrast: 2.2, paper: 243 })).encode('jpeg', 70),
  },
  {
    file: 'scanned-table.png',
    set: blockList,
    scan: async (pdf) =>
      (await photocopy(pdf, { seed: 9, skewDegrees: 0.9, contrast: 4, paper: 255 })).encode('png'),
  },
];

const folder = process.argv[2] ?? join(import.meta.dirname, '..');
for (const part of ['documents', 'texts']) await mkdir(join(folder, part), { recursive: true });
for (const { file, set, scan } of ORIGINALS) {
  const sheet = await Sheet.create();
  set(sheet);
  const pdf = await sheet.save();
  await writeFile(join(folder, 'documents', file), scan ? await scan(pdf) : pdf);
  await writeFile(join(folder, 'texts', `${parse(file).name}.txt`), sheet.text);
}
