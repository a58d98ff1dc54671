import * as fc from 'fast-check';
import { readingOrder } from './reading-order.ts';

/** Text of 10 points, each letter 5 wide, `down` from the top of the page. */
const run = (str, x, down, dir = 'ltr') => ({
  str,
  dir,
  width: str.length * 5,
  transform: [10, 0, 0, 10, x, 800 - down],
});
const column = (x, top, ...lines) => lines.map((line, at) => run(line, x, top + at * 12));
const words = (runs) => readingOrder(runs).split(/\s+/).join(' ');

it('reads two columns one after the other, between their title and their footer, whichever is drawn first', () => {
  const title = run('a title that is wide enough to reach over both of the columns', 50, 40);
  const footer = run('a footer that is wide enough to reach under both of the columns', 50, 700);
  const [left, right] = [column(50, 100, 'one', 'two', 'three'), column(300, 100, 'four', 'five', 'six')];
  const expected = `${title.str} one two three four five six ${footer.str}`;
  expect(words([title, ...left, ...right, footer])).toBe(expected);
  expect(words([footer, ...right, ...left, title])).toBe(expected);
});

const LEFT = [
  'The night shift saw nothing new on',
  'the east side, and so it went home',
  'early. Nobody thought to look in at',
  'the pump house.',
];
const RIGHT = [
  'In the morning the valve was found',
  'open, and the water had reached the',
  'second step. A report was sent to the',
  'authority at noon.',
];
const across = (...columns) => columns[0].flatMap((_, line) => columns.map((runs) => runs[line]));

it.each([0, 6])(
  'reads two columns of running text that are drawn line by line, %i points out of level',
  (drop) => {
    const title = run('a title that is wide enough to reach over both of the columns', 50, 80);
    const footer = run('a footer that is wide enough to reach under both of the columns', 50, 160);
    expect(
      words([title, ...across(column(50, 100, ...LEFT), column(260, 100 + drop, ...RIGHT)), footer]),
    ).toBe([title.str, ...LEFT, ...RIGHT, footer.str].join(' '));
  },
);

it.each([
  [
    'sentences',
    ['The first valve was left open.', 'The second valve was shut again.', 'The third valve was not seen.'],
  ],
  [
    'phrases',
    [
      'restart the pump in the east wing',
      'close the valve in the north wing',
      'drain the tank in the south wing',
    ],
  ],
])('keeps a table of long %s row by row', (_, cells) => {
  expect(readingOrder(across(column(50, 100, ...cells), column(260, 100, ...cells)))).toBe(
    cells.map((cell) => `${cell}\t${cell}`).join('\n'),
  );
});

it('reads a table row by row, and keeps a wrapped cell whole', () => {
  expect(readingOrder([run('a', 50, 100), run('b', 200, 100), run('c', 50, 114), run('d', 200, 114)])).toBe(
    'a\tb\nc\td',
  );
  const wrapped = [
    ...column(50, 100, 'first', 'cell'),
    ...column(200, 100, 'second', 'cell'),
    run('c', 50, 126),
    run('d', 200, 126),
  ];
  expect(words(wrapped)).toBe('first cell second cell c d');
});

it('reads the lines of a column from the top down, in whatever order they are drawn', async () => {
  const lines = column(50, 100, ...'abcdefghijkl');
  await fc.assert(
    fc.property(
      fc.shuffledSubarray(lines, { minLength: lines.length }),
      (drawn) => words(drawn) === 'a b c d e f g h i j k l',
    ),
    { seed: 1 },
  );
});

it('neither loses nor repeats text, wherever it lies', async () => {
  const places = fc.array(fc.tuple(fc.nat(500), fc.nat(200)), { maxLength: 40 });
  await fc.assert(
    fc.property(places, (list) => {
      const runs = list.map(([x, down], at) => run(`<${at}>`, x, down));
      expect((readingOrder(runs).match(/<\d+>/g) ?? []).toSorted()).toEqual(
        runs.map(({ str }) => String(str)).toSorted(),
      );
    }),
    { seed: 1 },
  );
});

it('joins the parts of a word, and takes text that is drawn twice for bold once', () => {
  expect(
    readingOrder([run('bold', 50, 100), run('bold', 50.4, 100), run('ly', 70, 100), run('go', 84, 100)]),
  ).toBe('boldly go');
});

it('reads Arabic from the right, in plain letters, with Latin words and brackets the right way round', () => {
  const drawn = [
    run('(', 50, 100),
    run('CVE', 55, 100),
    run('-', 70, 100),
    run('1', 75, 100),
    run(')', 80, 100),
    run('ﺑﺎﻟﻌﺎﻟﻢ', 92, 100, 'rtl'),
    run('ﻣﺮﺣﺒﺎ', 131, 100, 'rtl'),
  ];
  expect(readingOrder(drawn)).toBe('مرحبا بالعالم (CVE-1)');
});

it('reads vertical writing down each column, from the right', () => {
  expect(readingOrder([run('二行目', 288, 100, 'ttb'), run('一行目', 300, 100, 'ttb')])).toBe(
    '一行目\n二行目',
  );
});

it('puts a note that runs up the margin after the page', () => {
  const note = { ...run('draft', 0, 0), transform: [0, 10, -10, 0, 20, 690] };
  expect(words([run('first line', 50, 100), note, run('second line', 50, 112)])).toBe(
    'first line second line draft',
  );
});

it('joins an accent to the letter that is drawn under it', () => {
  const drawn = [
    run('´', 51, 97.5),
    run('Ecole fran¸', 50, 100),
    run('caise na¨', 100, 100),
    run('ıve', 141, 100),
  ];
  expect(readingOrder(drawn)).toBe('École française naïve');
});

it('restores ideographs, and leaves superscripts, apostrophes, backticks and list brackets alone', () => {
  expect(readingOrder([run('e\u0301 ⽇本', 50, 100)])).toBe('é 日本');
  for (const text of ['m² l´eau Inv`oke `a`and', '1) مرحبا (بالعالم)']) {
    expect(readingOrder([run(text, 50, 100)])).toBe(text);
  }
});
