import { accessSync, constants, lstatSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Refusal } from './exit.ts';

export function requireFile(file: string): void {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found) throw new Refusal(`There is no file ${file}.`);
  if (!found.isFile()) throw new Refusal(`${file} is not an ordinary file.`);
}

export function readText(file: string): string {
  requireFile(file);
  const bytes = readFileSync(file);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(`${file} is not UTF-8 text. Save it again as UTF-8.`);
  }
}

/** A device, a pipe or a link, such as /dev/stdout, is written through instead. */
const isReplaced = (file: string): boolean => lstatSync(file, { throwIfNoEntry: false })?.isFile() ?? true;

/** Makes the file's folder and checks that it can be written, so that a bad path is refused before money is spent. */
export function prepareToWrite(file: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    const found = statSync(file, { throwIfNoEntry: false });
    if (found?.isDirectory()) throw new Refusal(`${file} is a folder. Name a file in it.`);
    if (found) accessSync(file, constants.W_OK);
    if (isReplaced(file)) accessSync(dirname(file), constants.W_OK);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`Cannot write ${file} (${(error as NodeJS.ErrnoException).code}).`);
  }
}

/** Has `write` fill a draft that then takes the file's place, so that a failure leaves no half of a file. */
export async function writeWhole(file: string, write: (draft: string) => Promise<void>): Promise<void> {
  prepareToWrite(file);
  if (!isReplaced(file)) return write(file);
  const draft = `${file}.${process.pid}.part`;
  try {
    await write(draft);
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}
