import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { codeOf, missingBytes, type ObjectStore, storeFailure } from './object-store.ts';

/** For a machine with no MinIO. */
export class FolderStore implements ObjectStore {
  private readonly folder: string;

  constructor(url: URL) {
    this.folder = fileURLToPath(url);
  }

  has(sha256: string): Promise<boolean> {
    return Promise.resolve(existsSync(join(this.folder, sha256)));
  }

  async putFile(sha256: string, path: string): Promise<void> {
    const draft = join(this.folder, `${randomUUID()}.draft`);
    try {
      await mkdir(this.folder, { recursive: true });
      await pipeline(createReadStream(path), createWriteStream(draft, { flush: true }));
      await rename(draft, join(this.folder, sha256));
    } catch (error) {
      await rm(draft, { force: true }).catch(() => {});
      throw storeFailure(error);
    }
  }

  async read(sha256: string): Promise<Readable> {
    const file = await open(join(this.folder, sha256)).catch((error: unknown) => {
      throw codeOf(error) === 'ENOENT' ? missingBytes() : storeFailure(error);
    });
    return file.createReadStream();
  }

  async delete(sha256: string): Promise<void> {
    await rm(join(this.folder, sha256), { force: true });
  }
}
