import * as fc from 'fast-check';
import { escapeText, restoreText } from './lossless-text.ts';

it('makes any text storable, and restores it exactly', async () => {
  const awkward = fc.string({ unit: fc.constantFrom('\0', '\uFFFF', '\ud83d', '\ude42', '0', 'f', '\\') });
  await fc.assert(
    fc.property(awkward, (text) => {
      const stored = escapeText(text);
      return stored.isWellFormed() && !stored.includes('\0') && restoreText(stored) === text;
    }),
    { seed: 1, numRuns: 1000 },
  );
});
