import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { csvLines } from '#formats/exports/csv-writer';
import { refusal, refusalOf } from '../support/api.ts';
import { awkwardText, readTable, tableOf } from './files.ts';

const CLEAN = 'ask,gold\n"Café, s\'il vous plaît",1.10\n"up\ndown",0042\n';
const TABLE = [
  ['ask', 'gold'],
  ["Café, s'il vous plaît", '1.10'],
  ['up\ndown', '0042'],
];
const saved = ({ delimiter = ',', end = '\n', tail = '' }) =>
  TABLE.map((row) => row.map((cell) => `"${cell}"`).join(delimiter) + tail + end).join('');

it.each<any>([
  ['nothing odd', CLEAN, { encoding: 'UTF-8', delimiter: ',', headerRow: 1, format: 'CSV' }],
  ['a BOM before a quote', `\uFEFF${saved({})}`, {}],
  ['semicolons', saved({ delimiter: ';' }), { delimiter: ';' }],
  ['tabs', saved({ delimiter: '\t' }), { delimiter: '\t' }],
  ['a space after each comma', saved({ delimiter: ', ' }), { delimiter: ', ' }],
  ['a sep= line', `sep=^\r\n${saved({ delimiter: '^' })}`, { delimiter: '^', headerRow: 2 }],
  ['UTF-16', iconv.encode(saved({ delimiter: '\t' }), 'utf16le', { addBOM: true }), { encoding: 'UTF-16LE' }],
  ['UTF-16 with no BOM', iconv.encode(CLEAN, 'utf16be'), { encoding: 'UTF-16BE' }],
  ['Windows-1252', iconv.encode(CLEAN, 'windows-1252'), { encoding: 'windows-1252' }],
  ['CRLF', saved({ end: '\r\n' }), {}],
  ['CR', saved({ end: '\r' }), {}],
  ['a blank line after each row', saved({ end: '\r\r\n' }), {}],
  ['blank rows', `\n${CLEAN}  \n,\n,,,\n`, { headerRow: 2 }],
  ['empty columns at the end', saved({ tail: ',,' }), {}],
  ['a title', `Quiz for March\n${CLEAN}`, { headerRow: 2 }],
  ['a title of one word', `Quiz\n${CLEAN}`, { headerRow: 2 }],
  ['a title that could name a column', `Questions\n${CLEAN}`, { headerRow: 2 }],
  ['a title that holds the delimiter', `Quiz, March 2024\n${CLEAN}`, { headerRow: 2 }],
  ['comments', `# Quiz\n# By hand, in March\n${CLEAN}`, { headerRow: 3 }],
  ['a title and a gap', `Quiz\n\n${CLEAN}`, { headerRow: 3 }],
  ['a title from a spreadsheet', `Quiz for March;\n;\n${saved({ delimiter: ';' })}`, { headerRow: 3 }],
  ['a title with a comma', `Quiz, for March\n${saved({ delimiter: ';' })}`, { delimiter: ';' }],
  ['spaces around names', CLEAN.replace('ask,gold', ' ask , "gold" '), { delimiter: ',' }],
])('reads a file with %s as the clean one, and says how', async (_, bytes, reading) => {
  expect(await readTable(bytes)).toMatchObject({ table: TABLE, reading });
});

it.each([
  ['ask;gold\nHalf of 3?;1,5', ['Half of 3?', '1,5']],
  ['ask,gold\na; b; c,d; e', ['a; b; c', 'd; e']],
  ['code,gold\nNone,N/A', ['None', 'N/A']],
  ['a,b\n x , y ', [' x ', ' y ']],
  ['a,b\n5" nail,x\0y', ['5" nail', 'x\0y']],
  ['a\tb\n"Hi," she said\tx', ['"Hi," she said', 'x']],
  ['BMI,age\n20,30', ['20', '30']],
  [`a,b\n${'x'.repeat(200_000)},y`, ['x'.repeat(200_000), 'y']],
  [`a,b\n${'x'.repeat(2 ** 20)},y`, ['x'.repeat(2 ** 20), 'y']],
])('keeps cells as the text that they were: %#', async (csv, row) => {
  expect((await tableOf(csv))[1]).toEqual(row);
});

it.each([
  ['prompt', 'Hello, world', 'Well, why'],
  ['prompt', 'a,b', 'c,d'],
  ['prompt', 'question,answer', 'Hello', 'Bye'],
  ['ask', 'One; two', 'Three, four, five', 'Six'],
  ['Things to ask', 'Hello, world', 'Well, why'],
  ['ask', 'Translate, text', 'Sum up, briefly'],
  ['questions', 'What, me?', 'question'],
])('keeps one column of prompts whole: %s, %s', async (...lines) => {
  expect(await tableOf(lines.join('\n'))).toEqual(lines.map((line) => [line]));
});

it.each([
  ['Quiz\nland,city\nPeru,Lima', ['land', 'city']],
  ['Quiz, March\nland,city,code\nPeru,Lima,PE', ['land', 'city', 'code']],
  ['Questions,\nland,city\nPeru,Lima', ['land', 'city']],
  ['Quiz,,\nYear,2024,\nland,city,code\nPeru,Lima,PE', ['land', 'city', 'code']],
  ['My prompts\nprompt\nHi, you\nWhat is it?', ['prompt']],
  [',first name\n0,Ann\n1,text\n2,Bo', ['column 1', 'first name']],
  ['word,kind\nquestion,noun\nrun,verb', ['word', 'kind']],
])('finds the header of %j', async (csv, header) => {
  expect((await tableOf(csv))[0]).toEqual(header);
});

it('warns of a header that reads like a prompt', async () => {
  expect((await readTable('What is it?\nWho is it?')).warnings).toEqual([
    expect.stringMatching(/like an entry/),
  ]);
});

it('asks whether a lone first cell is a title or a header, and takes either answer', async () => {
  const csv = 'quiz\nland,city\nPeru,Lima';
  expect(await refusalOf(tableOf(csv))).toEqual(refusal('BAD_USER_INPUT', /headerRow: 2.*headerRow: 1/));
  expect((await tableOf(csv, { headerRow: 2 }))[0]).toEqual(['land', 'city']);
  expect((await tableOf(csv, { headerRow: 1 })).flat()).toEqual(csv.split('\n'));
});

it.each([
  [
    'totals',
    'ask,points\na,1\nb,2\nTotal,3',
    /Row 4 .*totals.*lastRow: 3.*lastRow: 4/,
    { lastRow: 3 },
    { lastRow: 4 },
  ],
  [
    'totals in German',
    'ask;points\na;1\nb;2\nSumme:;3,0 €',
    /Row 4 .*totals/,
    { lastRow: 3 },
    { lastRow: 4 },
  ],
  ['bare totals', 'ask,points,n\na,1,1\nb,2,1\n,3,2', /Row 4 .*totals/, { lastRow: 3 }, { lastRow: 4 }],
  [
    'units',
    'ask,points\n,kg\na,1\nb,2',
    /Row 2 .*units.*firstRow: 3.*firstRow: 2/,
    { firstRow: 3 },
    { firstRow: 2 },
  ],
])('asks about a row of %s, and takes either answer', async (_, csv, question, without, within) => {
  const firstCells = async (reading) => (await tableOf(csv, reading)).slice(1).map(([cell]) => cell);
  expect(await refusalOf(tableOf(csv))).toEqual(refusal('BAD_USER_INPUT', question));
  expect(await firstCells(without)).toEqual(['a', 'b']);
  expect(await firstCells(within)).toHaveLength(3);
});

it.each([
  'word,meaning\nrun,move fast\ntotal,the whole',
  'prompt\nSubtotal\nTotal',
  'prompt,expected\nquestion,answer\nHi,Yo',
  'id,word\n1,part\n2,total',
  'prompt,expected\n1+1,2\nTotal of 2 and 2,4\n,0',
  'prompt,expected\nHi,Hello\n1+1,2\n2+2,4\n3+3,6',
  'input,output\n[],None\n[1],1\n[3 2],3',
  'prompt,expected\n(1+2)/(3+3),1/2\n(2+2)*(1+1),8\n3+3,6',
  'code,score\nab,N/A\ncd,1\nef,2\ngh,3',
])('takes every row of %j as an entry', async (csv) => {
  expect(await tableOf(csv)).toEqual(csv.split('\n').map((line) => line.split(',')));
});

it.each([
  'Input,,Output\nprompt,context,expected',
  ',Given,Wanted\nid,question,answer',
  'Given,Given,Wanted\nprompt,context,expected',
])('takes the lower row of the header %j', async (header) => {
  const table = `${header}\nPeru,Lima,PE\nJapan,Tokyo,JP\nChile,Santiago,CL`;
  expect(await tableOf(table)).toEqual(
    table
      .split('\n')
      .slice(1)
      .map((line) => line.split(',')),
  );
});

it.each([
  'Place,,Phone\nland,city,code\nPeru,Lima,PE',
  'Place,Place,Phone\nland,city,code\nPeru,Lima,PE',
  'Given,Wanted\nquestion,answer\nHi,Yo',
  'Place,Phone\nland,code\nPeru,51\nJapan,81\nChile,56',
])('asks which row of %j is the header', async (csv) => {
  expect(await refusalOf(tableOf(csv))).toEqual(refusal('BAD_USER_INPUT', /Row 2 .*header.*headerRow: 2/));
  expect((await tableOf(csv, { headerRow: 2 }))[0].join()).toBe(csv.split('\n')[1]);
});

it.each(['utf16le', 'utf16be', 'utf8'])(
  'reads %s with no BOM, whatever script it begins in',
  async (encoding) => {
    for (const csv of ['名前,answer\nabc,def', 'Вопрос,Ответ\nДа,Нет', 'prompt\na\0b\nc\0d\ne\0f'])
      expect(await tableOf(iconv.encode(csv, encoding))).toEqual(
        csv.split('\n').map((line) => line.split(',')),
      );
  },
);

it('fills short rows and names an unnamed first column, with warnings', async () => {
  expect(await readTable(',a,b\n0,x,y\n1,z')).toMatchObject({
    table: [
      ['column 1', 'a', 'b'],
      ['0', 'x', 'y'],
      ['1', 'z', ''],
    ],
    warnings: [expect.stringMatching(/no name/), expect.stringMatching(/fewer cells.*row 3/)],
  });
});

it.each([
  'naïve résumé',
  '5 m³ at 20 °C for £5',
  '“…”—“é”',
  'SÃO “IRMÃ”',
  'Perché è così?',
  '¿Qué año?',
  'Blåbær på brød',
])('reads %s in Windows-1252', async (text) => {
  expect(await tableOf(iconv.encode(`ask\n${text}`, 'windows-1252'))).toEqual([['ask'], [text]]);
});

it('finds the one accent at the end of a long file, and takes a given encoding', async () => {
  const late = iconv.encode(`a,b\n${`${'x'.repeat(500)},y\n`.repeat(300)}“é”,€`, 'windows-1252');
  expect((await tableOf(late)).at(-1)).toEqual(['“é”', '€']);
  expect(await tableOf(iconv.encode('a\nПривет', 'windows-1251'), { encoding: 'windows-1251' })).toEqual([
    ['a'],
    ['Привет'],
  ]);
});

it.each<any>([
  ['an unclosed quote', 'a,b\n1,2\n"3,4\n5,6', /Row 3 .*never closed/],
  ['a quote that swallows a row', 'a,b\n"1,2\n3,"4"\n5,6', /Row 2 .*quote/],
  ['too many cells', 'a,b\n1,2\n\n3,4,5', /Row 4 .*too many cells/],
  ['a repeated name', 'a,b, a\n1,2,3', /Row 1 .*Two columns are named "a"/],
  ['its header twice', 'a,b\n1,2\n\uFEFFa,b\n3,4', /Row 3 .*repeats the header/],
  ['braces in a name', 'a,{b}\n1,2', /Row 1 .*brace/],
  ['text under no name', 'a,,c\n1,2,3', /Row 2 .*column 2/],
  ['two likely delimiters', 'a,b;c\n1,2;3', /`delimiter`/],
  ['prompts and no header', 'Hello, you\nWhat is it?\nWho is it?', /add a first line/],
  ['another code page', iconv.encode('a,b\nПривет,мир', 'windows-1251'), /`encoding`/],
  [
    'two encodings',
    Buffer.concat([Buffer.from('a\ncafé\n'), Buffer.from('thé\n', 'latin1')]),
    /UTF-8 throughout/,
  ],
  [
    'a few Polish letters',
    iconv.encode('ask,gold\nWhere is the zoo?,Wrocław', 'windows-1250'),
    /windows-1250/,
  ],
  ['a little Hungarian', iconv.encode('ask,gold\nWhich town?,Győr', 'windows-1250'), /"Gyõr".*windows-1250/],
  ['Turkish', iconv.encode('ask\nTürkiye’nin başkenti neresidir? Ağrı dağı', 'windows-1254'), /windows-1254/],
  [
    'two encodings far apart',
    Buffer.concat([Buffer.from(`a\ncafé\n${'x'.repeat(200_000)}\n`), Buffer.from('thé\n', 'latin1')]),
    /UTF-8 throughout/,
  ],
  ['a PDF inside', '%PDF-1.7\n1 0 obj', /a \.pdf file/],
])('refuses a file with %s, and says why', async (_, bytes, cause) => {
  expect(await refusalOf(tableOf(bytes))).toEqual(refusal('BAD_USER_INPUT', cause));
});

it.each([
  ['a long cell', `a\n${'é'.repeat(600_000)}`, /row 2, column "a".* 1 MiB/],
  ['an endless line', `a\n${'x'.repeat(17 * 2 ** 20)}`, /Row 2.* 16 MiB/],
  ['endless commas', `a,b\n${','.repeat(100_000)}`, /Row 2.* 500 columns/],
  ['501 columns', `${Array.from({ length: 501 }, (_, at) => `c${at}`).join()}\n1,2`, /500 columns/],
])('refuses %s as over a limit', async (_, csv, limit) => {
  expect(await refusalOf(tableOf(csv))).toEqual(refusal('LIMIT_EXCEEDED', limit));
});

it('writes text that a spreadsheet would run as inert, and numbers as numbers', () => {
  expect(csvLines([['=2+3', ' @SUM(1,2)', '+x', '-4', -4, '\t=1', '-1+1', null, 'a"b']])).toBe(
    `"'=2+3","' @SUM(1,2)","'+x",-4,-4,"'\t=1","'-1+1",,"a""b"\r\n`,
  );
});

it('reads back any table that it wrote', async () => {
  const cell = awkwardText(false).map((text) => `x${text}`);
  const tables = fc
    .integer({ min: 1, max: 3 })
    .chain((width) =>
      fc
        .array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 1, maxLength: 5 })
        .map((rows) => [['p', 'q', 'r'].slice(0, width), ...rows]),
    );
  await fc.assert(
    fc.asyncProperty(tables, async (table) => {
      expect(await tableOf(csvLines(table))).toEqual(table);
    }),
    { seed: 2 },
  );
});

it('reads or refuses any text, and never fails', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(awkwardText(), { maxLength: 8 }), async (lines) => {
      const outcome = await tableOf(lines.join('\n')).then(
        () => 'read',
        (error) => error.code ?? error,
      );
      expect(['read', 'BAD_USER_INPUT']).toContain(outcome);
    }),
    { seed: 3, numRuns: 200 },
  );
});
