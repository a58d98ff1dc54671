import { posix } from 'node:path';
import { ROW_BYTES } from '#core/datasets/entry-input';
import { overLimit } from '#core/limits';
import type { ZipReader } from '../../archives/zip-reader.ts';
import { type NumberText, numberText } from './number-text.ts';
import { readXml, type XmlVisitor } from './xml.ts';

export const WORKBOOK_FILE = 'xl/workbook.xml';

export interface Sheet {
  name: string;
  path: string;
  hidden: boolean;
}

export interface Workbook {
  sheets: Sheet[];
  stringsPath: string | undefined;
  /** By a cell's style. */
  numberTexts: NumberText[];
}

/** What these parts list is held in memory. */
function readSmallPart(zip: ZipReader, path: string, open: NonNullable<XmlVisitor['open']>): Promise<void> {
  if ((zip.sizeOf(path) ?? 0) > ROW_BYTES) throw overLimit(`The workbook's ${path}`, ROW_BYTES, 'bytes');
  return readXml(zip, path, { open });
}

export async function readWorkbook(zip: ZipReader): Promise<Workbook> {
  const parts: { id?: string; kind: string; path: string }[] = [];
  await readSmallPart(zip, 'xl/_rels/workbook.xml.rels', (name, { Id: id, Type = '', Target = '' }) => {
    if (name === 'Relationship')
      parts.push({ id, kind: posix.basename(Type), path: posix.resolve('/xl', Target).slice(1) });
  });
  const pathOf = (wanted: string): string | undefined =>
    parts.find(({ kind, path }) => kind === wanted && zip.sizeOf(path) !== undefined)?.path;
  const worksheets = new Map(
    parts.filter(({ kind }) => kind === 'worksheet').map(({ id, path }) => [id, path]),
  );

  const sheets: Sheet[] = [];
  let from1904 = false;
  await readSmallPart(zip, WORKBOOK_FILE, (name, attributes) => {
    if (name === 'workbookPr') from1904 ||= /^(1|true)$/.test(attributes.date1904 ?? '');
    if (name !== 'sheet') return;
    const path = worksheets.get(Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1]);
    if (path)
      sheets.push({ name: attributes.name ?? '', path, hidden: /hidden/i.test(attributes.state ?? '') });
  });

  const custom = new Map<number, string | undefined>();
  const styles: number[] = [];
  const stylesPath = pathOf('styles');
  if (stylesPath) {
    await readSmallPart(zip, stylesPath, (name, { numFmtId = '0', formatCode }, parent) => {
      if (parent === 'numFmts') custom.set(Number(numFmtId), formatCode?.slice(0, 255));
      if (name === 'xf' && parent === 'cellXfs') styles.push(Number(numFmtId));
    });
  }
  const texts = new Map([...new Set(styles)].map((id) => [id, numberText(id, custom.get(id), from1904)]));
  return {
    sheets,
    stringsPath: pathOf('sharedStrings'),
    numberTexts: styles.flatMap((id) => texts.get(id) ?? []),
  };
}
