import { type PassThrough, Readable } from 'node:stream';
import { ENTRIES_FILE, MANIFEST_FILE } from '../archives/manifest.ts';
import { datasetAsJsonl, type ExportedDataset, type ExportedFile } from './dataset-export.ts';

/** A path that any system can unpack. The entry keeps the file's true name beside it. */
function pathOf({ sha256, name }: ExportedFile): string {
  const safe = name.normalize().replace(/[^\p{L}\p{N}._-]+/gu, '_');
  return `attachments/${sha256.slice(0, 16)}-${[...safe].slice(-50).join('').normalize()}`;
}

/** The entries, their columns' roles, and each attachment's bytes once. */
export async function* datasetAsZip(dataset: ExportedDataset): AsyncGenerator<Buffer> {
  const { ZipFile } = await import('yazl');
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  const fail = (error: Error): void => void output.destroy(error);
  let reading: Readable | undefined;
  const add = (path: string, open: () => Promise<Readable>): void =>
    zip.addReadStreamLazy(path, (use) => {
      open().then(
        (bytes) => (output.destroyed ? bytes.destroy() : use(null, (reading = bytes.on('error', fail)))),
        fail,
      );
    });

  const paths = new Map<string, string>();
  function describe(file: ExportedFile): object {
    if (!paths.has(file.sha256)) {
      paths.set(file.sha256, pathOf(file));
      add(pathOf(file), () => dataset.read(file));
    }
    return { path: paths.get(file.sha256), name: file.name };
  }
  async function* lines(): AsyncGenerator<string> {
    yield* datasetAsJsonl(dataset, describe);
    zip.end();
  }

  const { columns, promptColumn, expectedColumn } = dataset.shape;
  zip.on('error', fail);
  zip.addBuffer(
    Buffer.from(JSON.stringify({ columns, promptColumn, expectedColumn }, null, 2)),
    MANIFEST_FILE,
  );
  add(ENTRIES_FILE, () => Promise.resolve(Readable.from(lines(), { objectMode: false })));
  try {
    yield* output as AsyncIterable<Buffer>;
  } finally {
    reading?.destroy();
  }
}
