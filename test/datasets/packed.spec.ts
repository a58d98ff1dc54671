import * as fc from 'fast-check';
import { refusal, refusalOf } from '../support/api.ts';
import { readTable, tableOf, textRow, workbookOf, zipOf } from './files.ts';

describe('a workbook', () => {
  it('keeps a cell in its column when the one before is absent', async () => {
    const row = '<row r="2"><c r="A2" t="s"><v>0</v></c><c r="C2"><v>4</v></c></row>';
    const book = await workbookOf(
      { Quiz: textRow('ask', 'hint', 'gold') + row },
      { strings: '<si><t>2+2</t></si>' },
    );
    expect(await readTable(book)).toMatchObject({
      table: [
        ['ask', 'hint', 'gold'],
        ['2+2', '', '4'],
      ],
      warnings: [],
    });
  });

  it.each<any>([
    [0, '0.10000000000000001', '0.1'],
    [0, '1E-7', '0.0000001'],
    [0, '12345678901234567890', '12345678901234567890'],
    ['0000', '42', '0042'],
    [2, '1.1000000000000001', '1.10'],
    [2, '3.14159', '3.14159'],
    [9, '0.07', '7%'],
    [4, '-1234.5', '-1,234.50'],
    [14, '45322', '2024-01-31'],
    [22, '45322.5', '2024-01-31 12:00:00'],
    ['dd/mm/yyyy', '45322', '31/01/2024'],
  ])('reads a number in format %s, stored as %s, as %s', async (format, stored, text) => {
    const book = await workbookOf(
      { A: `${textRow('n')}<row><c s="1"><v>${stored}</v></c></row>` },
      { formats: [format] },
    );
    expect(await tableOf(book)).toEqual([['n'], [text]]);
  });

  it('reads rich text, escapes, booleans, results of formulas and 1904 dates', async () => {
    const strings =
      '<si><r><t>up_x000D_\n</t></r><r><t xml:space="preserve">&lt;雪 </t></r><rPh><t>ユキ</t></rPh></si>';
    const row = `<row><c t="s"><v>0</v></c><c t="b"><v>1</v></c><c><f>1+1</f><v>2</v></c>
      <c t="str"><f>""</f><v></v></c><c s="1"><v>43860</v></c></row>`;
    const book = await workbookOf(
      { A: textRow(...'abcde') + row },
      { strings, formats: [14], properties: 'date1904="1"' },
    );
    expect((await tableOf(book))[1]).toEqual(['up\r\n<雪 ', 'TRUE', '2', '', '2024-01-31']);
  });

  it('reads the first sheet that shows and has rows, below its title, or the sheet that is named', async () => {
    const sheet = (name) => textRow('Quiz') + textRow('ask', 'gold') + textRow(name, 'x');
    const book = await workbookOf({
      Hidden: sheet('h'),
      Cover: textRow('Hello') + textRow('Read on'),
      Quiz: sheet('q'),
      More: sheet('m'),
    });
    expect(await readTable(book)).toMatchObject({
      table: [
        ['ask', 'gold'],
        ['q', 'x'],
      ],
      reading: { sheet: 'Quiz' },
    });
    expect((await tableOf(book, { sheet: 'more' }))[1]).toEqual(['m', 'x']);
    expect(await refusalOf(tableOf(book, { sheet: 'Less' }))).toEqual(
      refusal('BAD_USER_INPUT', /"Quiz", "More"/),
    );
  });

  it('refuses a formula that was never worked out', async () => {
    const book = await workbookOf({ A: `${textRow('n')}<row><c><f>1+1</f><v/></c></row>` });
    expect(await refusalOf(tableOf(book))).toEqual(refusal('BAD_USER_INPUT', /Row 2 .*no saved result/));
  });

  it('reads or refuses a sheet with any damage, and never fails', async () => {
    const xml = `${textRow('a', 'b')}<row r="2"><c r="A2" t="s"><v>0</v></c><c r="B2" s="1"><v>45322</v></c></row>`;
    const added = fc.constantFrom('', '<', '"', '-', '.5', 'ZZZZ', '99999999999', '&x;', '<c/>', '</row>');
    await fc.assert(
      fc.asyncProperty(fc.nat(xml.length), fc.nat(2), added, async (at, cut, text) => {
        const sheet = xml.slice(0, at) + text + xml.slice(at + cut);
        const book = await workbookOf({ A: sheet }, { strings: '<si><t>x</t></si>', formats: [14] });
        const outcome = await tableOf(book).then(
          () => 'read',
          (error) => error.code ?? error,
        );
        expect(['read', 'BAD_USER_INPUT', 'LIMIT_EXCEEDED']).toContain(outcome);
      }),
      { seed: 6 },
    );
  });
});

describe('a ZIP', () => {
  it('attaches the files that its table names, as people write them', async () => {
    const zip = await zipOf({
      'quiz/t.csv': 'prompt,Attachments\na,"files\\a.txt; b, c.txt"\nb,"CAFÉ.txt, a.txt"\nc,\nd,notes.csv',
      'quiz/notes.csv': 'x',
      'quiz/files/a.txt': 'a',
      'quiz/b, c.txt': 'b',
      'quiz/cafe\u0301.txt': 'c',
      '__MACOSX/._t.csv': '',
    });
    const { columns, rows, attachments } = await readTable(zip);
    expect(columns).toEqual(['prompt']);
    expect(rows.map(([, , files]) => files.map((at) => (attachments[at] as any).name))).toEqual([
      ['a.txt', 'b, c.txt'],
      ['café.txt', 'a.txt'],
      [],
      ['notes.csv'],
    ]);
  });

  it.each<any>([
    ['lacks a named file', { 't.csv': 'prompt,attachments\na,gone.pdf' }, /Row 2 .*"gone.pdf"/],
    ['has two tables', { 'a.csv': 'a\n1', 'b.csv': 'b\n2' }, /several tables/],
    ['has no table', { 'a.pdf': 'x' }, /no table/],
  ])('is refused if it %s', async (_, files, cause) => {
    expect(await refusalOf(tableOf(await zipOf(files)))).toEqual(refusal('BAD_USER_INPUT', cause));
  });

  it('is refused if it names a path outside itself, is cut short, or unpacks too large', async () => {
    const zip = await zipOf({ 'xx/t.csv': `a\n${'1\n'.repeat(100)}` });
    const outside = Buffer.from(zip.toString('latin1').replaceAll('xx/', '../'), 'latin1');
    const stating = (size) => {
      const copy = Buffer.from(zip);
      copy.writeUInt32LE(size, copy.indexOf('PK\x01\x02') + 24);
      return copy;
    };
    expect(await refusalOf(tableOf(outside))).toEqual(refusal('BAD_USER_INPUT', /outside itself/));
    expect(await refusalOf(tableOf(zip.subarray(0, -9)))).toEqual(refusal('BAD_USER_INPUT', /cut short/));
    expect(await refusalOf(tableOf(stating(2 ** 31)))).toEqual(refusal('LIMIT_EXCEEDED', /unpacked.* 1 GiB/));
    expect(await refusalOf(tableOf(stating(10)))).toEqual(refusal('BAD_USER_INPUT', /damaged/));
  });
});
