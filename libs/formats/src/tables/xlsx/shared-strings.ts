import { closeSync, openSync, readSync, writeSync } from 'node:fs';
import { overLimit } from '#core/limits';
import type { ZipReader } from '../../archives/zip-reader.ts';
import { CellText, isRun, readXml } from './xml.ts';

const MOST_STRINGS = 16_000_000;
const FLUSH_CHARS = 64 * 1024;

/** A workbook's texts, which its cells name by number. They can be most of the file, so they are kept on disk. */
export class SharedStrings {
  private readonly file: number;
  /** Where each ends, in UTF-16 units. */
  private ends = new Uint32Array(1024);
  private count = 0;

  constructor(path: string) {
    this.file = openSync(path, 'w+');
  }

  async load(zip: ZipReader, path: string): Promise<void> {
    const current = new CellText();
    let pending = '';
    const flush = (): void => {
      writeSync(this.file, Buffer.from(pending, 'utf16le'));
      pending = '';
    };
    await readXml(zip, path, {
      text(run, name, parent) {
        if (isRun(name, parent)) current.add(run);
      },
      close: (name) => {
        if (name !== 'si') return;
        const text = current.take();
        this.note(text.length);
        pending += text;
        if (pending.length > FLUSH_CHARS) flush();
      },
    });
    flush();
  }

  at(index: number): string | undefined {
    const [start = 0, end] = [this.ends[index - 1], this.ends[index]];
    if (end === undefined || index >= this.count) return undefined;
    const bytes = Buffer.allocUnsafe(2 * (end - start));
    readSync(this.file, bytes, 0, bytes.length, 2 * start);
    return bytes.toString('utf16le');
  }

  close(): void {
    closeSync(this.file);
  }

  private note(length: number): void {
    if (this.count === MOST_STRINGS) throw overLimit('The workbook', MOST_STRINGS, 'different texts');
    if (this.count === this.ends.length) {
      this.ends = new Uint32Array(this.ends.buffer.transfer(2 * this.ends.byteLength));
    }
    this.ends[this.count] = (this.ends[this.count - 1] ?? 0) + length;
    this.count++;
  }
}
