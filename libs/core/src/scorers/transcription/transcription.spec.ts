import { distance } from 'fastest-levenshtein';
import * as fc from 'fast-check';
import { editDistance } from './edit-distance.ts';
import { graphemesOf } from './graphemes.ts';
import { indicatorsIn } from './indicators.ts';
import { compareTranscription } from './transcription.ts';

const compare = (answer, reference, profile: any = 'STANDARD') =>
  compareTranscription({ profile, answer, reference });
const FENCE = '```';
const HASH = '9f86d081884c7d659a2feaa0c55ad015';

it('gives the Levenshtein distance, however far the best path strays', async () => {
  const piece = fc.string({ unit: fc.constantFrom(...'abcd'), maxLength: 500, size: 'max' });
  const pieces = fc.array(fc.tuple(piece, fc.constantFrom('a', 'b', 'ab', 'ab')), { maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(pieces, async (all) => {
      const [a, b] = ['a', 'b'].map((side) =>
        all.flatMap(([text, sides]) => (sides.includes(side) ? text : [])).join(''),
      );
      expect(editDistance([...a!], [...b!])).toBe(distance(a!, b!));
    }),
    { seed: 1, numRuns: 400 },
  );
});

it('splits any text into the graphemes that the whole-text segmenter finds', async () => {
  const unit = fc.constantFrom(
    'a',
    'abcdefghij'.repeat(13),
    'e\u0301',
    '👩‍👩‍👧',
    '🇫🇷',
    '🇫',
    '👍🏽',
    '雪',
    'क्षि',
    '\n',
    '각',
  );
  await fc.assert(
    fc.asyncProperty(fc.string({ unit, maxLength: 150, size: 'max' }), async (text) => {
      expect(graphemesOf(text)).toEqual(Array.from(new Intl.Segmenter().segment(text), (s) => s.segment));
    }),
    { seed: 1 },
  );
});

it('scores 1 − distance over the longer text, with rates over the reference', () => {
  expect(compare('sitting on mats', 'kitten on mats')).toMatchObject({
    value: 1 - 3 / 15,
    metrics: { cer: 3 / 14, wer: 1 / 3, wordF1: 2 / 3, characters: 14, characterEdits: 3 },
  });
  expect(compare('', 'abc')).toMatchObject({ value: 0, metrics: { cer: 1, wer: 1 } });
  expect(compare('a b c d', 'x')).toMatchObject({ value: 0, metrics: { cer: 7, wer: 4 } });
  expect(compare('b a', 'a b').metrics).toMatchObject({ wer: 1, wordF1: 1 });
  expect(compare('a👩‍👩‍👧', 'a🙂').metrics).toMatchObject({ cer: 0.5 });
  expect(compare('---', '---').value).toBeNull();
});

it.each([
  ['STRICT', ' cafe\u0301\r\nau lait\n', 'café\nau lait'],
  [
    'STANDARD',
    `${FENCE}text\n# Title\n\n**Bold**, *slanted* and \`code\`\n${FENCE}`,
    'Title Bold, slanted and code',
  ],
  ['STANDARD', '| Type | Value |\n|:--|--:|\n| IP | 192.0.2.1 |', 'Type  Value\nIP  192.0.2.1'],
  ['STANDARD', '|Type|Value|\n|---|---|\n|IP|192.0.2.1|', 'Type\tValue\nIP\t192.0.2.1'],
  ['STANDARD', '<table><tr><th colspan="2"><b>IP</b></th><td>192.0.2.1</td></tr></table>', 'IP\t192.0.2.1'],
  ['STANDARD', String.raw`1\. bad\[.\]example`, '1. bad[.]example'],
  ['STANDARD', '* one\n* two', '• one\n• two'],
  ['STANDARD', '“ﬁne” – l’eau\u200b\u00a0: «\u202foui\u202f»', '"fine" - l\'eau : "oui"'],
  ['STANDARD', String.raw`[example.com](https://example.com) a\_b`, 'example.com a_b'],
  ['LENIENT', 'HELLO, world!', 'hello world'],
])('%s takes %j for %j', (profile, answer, reference) => {
  expect(compare(answer, reference, profile).value).toBe(1);
});

it.each([
  ['STRICT', 'a  b', 'a b'],
  ['STANDARD', 'Cafe', 'Café'],
  ['STANDARD', 'hello', 'Hello'],
  ['STANDARD', 'm2', 'm²'],
  ['STANDARD', 'abc', 'a_b_c'],
  ['STANDARD', '2 3 4', '2 * 3 * 4'],
  ['STANDARD', '5', '-5'],
  ['LENIENT', 'cafe', 'café'],
])('%s tells %j from %j', (profile, answer, reference) => {
  expect(compare(answer, reference, profile).value).toBeLessThan(1);
});

it('finds hashes, addresses and CVE ids, defanged or not', () => {
  const text =
    `MD5:${HASH}, CVE-2031-12345. From 192.0.2.1:443, 198.51.100[.]7 and 2001:db8::1. ` +
    'See hxxps://bad[.]example/x or soc@example.org at 10:30:00, e.g. version 1.2.3.';
  expect([...indicatorsIn(text)]).toEqual([
    HASH,
    'CVE-2031-12345',
    '192.0.2.1',
    '198.51.100[.]7',
    '2001:db8::1',
    'bad[.]example',
    'soc@example.org',
  ]);
});

it.each(['STANDARD', 'LENIENT'])('%s misses an indicator for one wrong or extra character', (profile) => {
  const score = compare(
    `${HASH.replace('0', 'O')} 192.0.2.11 CVE-2031-1000`,
    `${HASH} 192.0.2.1 CVE-2031-1000`,
    profile,
  );
  expect(score.metrics?.indicatorRecall).toBe(1 / 3);
  expect(score.reason).toContain(`Missed: "${HASH}", "192.0.2.1"`);
});

it('counts every edit in 100 KB', () => {
  const reference = Array.from({ length: 12_500 }, (_, at) => `w${String(at).padStart(6, '0')}`).join(' ');
  expect(compare(reference.replaceAll('00 ', '0X '), reference).metrics).toMatchObject({
    characterEdits: 125,
    wordEdits: 125,
  });
});
