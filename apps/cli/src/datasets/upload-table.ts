import { createWriteStream, mkdtempDisposableSync, openAsBlob, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, isAbsolute, join, posix, sep } from 'node:path';
import type { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { quoted } from '#core/errors';
import type { Api } from '../api/client.ts';
import { Refusal } from '../exit.ts';
import { requireFile } from '../files.ts';
import {
  type ImportSourceInput,
  type PreviewFieldsFragment,
  PreviewImportDocument,
} from '../generated/api.ts';
import type { SuiteDataset } from '../suites/suite-file.ts';

export interface UploadedTable {
  file: string;
  source: ImportSourceInput;
  preview: PreviewFieldsFragment;
  /** How many files beside it were sent with it. */
  attached: number;
}

/** A table may come from anyone, so it must not be able to send a model any file on this machine. */
function attachmentPath(table: string, name: string): string {
  const outside = new Refusal(
    `${table} names the attachment ${quoted(name)}, which is outside its folder. Move it in.`,
  );
  if (isAbsolute(name) || name.split('/').includes('..')) throw outside;
  const path = join(dirname(table), name);
  requireFile(path);
  if (!realpathSync(path).startsWith(join(realpathSync(dirname(table)), sep))) throw outside;
  return path;
}

async function uploadWithAttachments(api: Api, table: string, names: string[]): Promise<string> {
  const members = new Set(names.map((name) => posix.normalize(name.replaceAll('\\', '/'))));
  const files = [...members].map((name) => ({ name, path: attachmentPath(table, name) }));
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'assay-'));
  const archive = join(scratch.path, 'table.zip');
  const { ZipFile } = await import('yazl');
  const zip = new ZipFile();
  zip.on('error', (error: Error) => (zip.outputStream as PassThrough).destroy(error));
  zip.addFile(table, basename(table));
  for (const { name, path } of files) zip.addFile(path, name, { compress: false });
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(archive));
  return await api.upload(`${basename(table)}.zip`, await openAsBlob(archive));
}

/** Uploads a table with the files that it names, and has the server say what it takes it to be. */
export async function uploadTable(api: Api, { file, ...choices }: SuiteDataset): Promise<UploadedTable> {
  const read = async (documentId: string, attached = 0): Promise<UploadedTable> => {
    const source = { ...choices, documentId };
    return {
      file,
      source,
      attached,
      preview: (await api.ask(PreviewImportDocument, { source })).previewImport,
    };
  };
  const alone = await read(await api.upload(basename(file), await openAsBlob(file)));
  const { format, attachmentNames } = alone.preview;
  if (format === 'ZIP' || attachmentNames.length === 0) return alone;
  return read(await uploadWithAttachments(api, file, attachmentNames), attachmentNames.length);
}
