import { isUtf8 } from 'node:buffer';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { AssayError, badInput, messageOf, quoted } from '#core/errors';
import { LIMITS, overLimit } from '#core/limits';

/** The list of a ZIP's files is held in memory. */
export const MOST_ZIP_FILES = 100_000;

export function checkUnpackedSize(bytes: number): void {
  if (bytes > LIMITS.datasetFileBytes)
    throw overLimit('The file, unpacked,', LIMITS.datasetFileBytes, 'bytes');
}

function damaged(error: unknown): AssayError {
  if (error instanceof AssayError) return error;
  return badInput(
    `The file is damaged or cut short, and cannot be unpacked: ${messageOf(error)}. Save it again.`,
  );
}

/** macOS writes UTF-8 names without saying so, and Windows may write backslashes. */
function pathOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: yauzl.Entry): string {
  const flags = isUtf8(fileNameRaw) ? generalPurposeBitFlag | 0x800 : generalPurposeBitFlag;
  const path = yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
  if (yauzl.validateFileName(path) !== null)
    throw badInput(`The ZIP names a path outside itself: ${quoted(path)}.`);
  return path.replace(/^(\.\/)+/, '').normalize();
}

/** A ZIP on disk. Nothing is ever unpacked under a name that it gives. */
export class ZipReader {
  private constructor(
    private readonly zip: yauzl.ZipFile,
    private readonly files: Map<string, yauzl.Entry>,
  ) {}

  static async open(path: string): Promise<ZipReader> {
    let zip: yauzl.ZipFile | undefined;
    try {
      zip = await yauzl.openPromise(path, { autoClose: false, decodeStrings: false });
      if (zip.entryCount > MOST_ZIP_FILES) throw overLimit('The ZIP', MOST_ZIP_FILES, 'files');
      const files = new Map<string, yauzl.Entry>();
      let [size, listed] = [0, 0];
      for await (const entry of zip.eachEntry()) {
        // The library fails a file that unpacks to more than it states.
        checkUnpackedSize((size += entry.uncompressedSize));
        listed += entry.fileNameLength + entry.extraFieldLength + entry.fileCommentLength;
        if (listed > LIMITS.attachmentBytes)
          throw overLimit("The ZIP's list of files", LIMITS.attachmentBytes, 'bytes');
        if (entry.isEncrypted()) throw badInput('The ZIP needs a password. Save a copy without one.');
        const name = pathOf(entry);
        if (files.has(name)) throw badInput(`The ZIP holds two files called ${quoted(name)}. Keep one.`);
        if (!/\/$|(^|\/)(__MACOSX\/|\._|~\$|\.DS_Store$)/.test(name)) files.set(name, entry);
      }
      return new ZipReader(zip, files);
    } catch (error) {
      zip?.close();
      throw damaged(error);
    }
  }

  get paths(): string[] {
    return [...this.files.keys()];
  }

  /** Undefined where it has no such file. */
  sizeOf(path: string): number | undefined {
    return this.files.get(path)?.uncompressedSize;
  }

  async *read(path: string): AsyncGenerator<Buffer> {
    try {
      const entry = this.files.get(path);
      if (!entry) throw new Error(`it lacks ${quoted(path)}`);
      let checksum = 0;
      for await (const chunk of (await this.zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
      if (checksum !== entry.crc32) throw new Error(`${quoted(path)} fails its checksum`);
    } catch (error) {
      throw damaged(error);
    }
  }

  extract(path: string, target: string): Promise<void> {
    return pipeline(this.read(path), createWriteStream(target));
  }

  close(): void {
    this.zip.close();
  }
}
