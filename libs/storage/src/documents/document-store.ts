import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Injectable } from '@nestjs/common';
import pMap from 'p-map';
import { found, quoted } from '#core/errors';
import { LIMITS, overLimit } from '#core/limits';
import type { FieldsOf } from '../database/record.ts';
import { ObjectStore, storeFailure } from '../objects/object-store.ts';
import { ContentRepository } from './content.repository.ts';
import type { DocumentRecord } from './document.entity.ts';
import { DocumentRepository } from './document.repository.ts';
import { mediaTypeOf } from './media-type.ts';

/** Small files spend their time waiting for the store. */
const FILES_AT_ONCE = 8;

interface FileOnDisk {
  name: string;
  path: string;
}

async function describe({ name, path }: FileOnDisk): Promise<FileOnDisk & FieldsOf<DocumentRecord>> {
  const hash = createHash('sha256');
  let size = 0;
  for await (const chunk of createReadStream(path, { highWaterMark: 256 * 1024 }) as AsyncIterable<Buffer>) {
    hash.update(chunk);
    size += chunk.length;
  }
  return { name, path, size, sha256: hash.digest('hex'), mediaType: await mediaTypeOf(path) };
}

/** Documents and their bytes. */
@Injectable()
export class DocumentStore {
  constructor(
    private readonly documents: DocumentRepository,
    private readonly contents: ContentRepository,
    private readonly objects: ObjectStore,
  ) {}

  /** Spools the bytes to disk first, since their hash is their name in the store. */
  async add(name: string, bytes: AsyncIterable<Buffer> | Iterable<Buffer>): Promise<DocumentRecord> {
    const folder = await mkdtemp(join(tmpdir(), 'assay-upload-'));
    const path = join(folder, 'bytes');
    let size = 0;
    async function* measured(): AsyncGenerator<Buffer> {
      for await (const chunk of bytes) {
        size += chunk.length;
        if (size > LIMITS.datasetFileBytes) throw overLimit(quoted(name), LIMITS.datasetFileBytes, 'bytes');
        yield chunk;
      }
    }
    try {
      await pipeline(measured(), createWriteStream(path));
      return found((await this.addFiles([{ name, path }]))[0], 'document', name);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  /** Gives their documents in the same order. */
  async addFiles(files: readonly FileOnDisk[]): Promise<DocumentRecord[]> {
    if (files.length === 0) return [];
    const described = await pMap(files, describe, { concurrency: FILES_AT_ONCE });
    await this.keepAll(new Map(described.map(({ sha256, path }) => [sha256, path])));
    return this.documents.createMany(described);
  }

  /** Stores a file's bytes, unless they are there. */
  keep(sha256: string, path: string): Promise<void> {
    return this.keepAll(new Map([[sha256, path]]));
  }

  /** The claim comes first, or the sweep could take the bytes after the look. */
  private async keepAll(paths: ReadonlyMap<string, string>): Promise<void> {
    const known = await this.contents.claim([...paths.keys()]);
    await pMap(
      paths,
      async ([sha256, path]) => {
        if (!known.has(sha256) || !(await this.objects.has(sha256))) await this.objects.putFile(sha256, path);
      },
      { concurrency: FILES_AT_ONCE },
    );
  }

  /** All its bytes at once, for a document that is known to be small enough. */
  async bytes(document: Pick<DocumentRecord, 'sha256'>): Promise<Buffer> {
    try {
      return Buffer.concat(await (await this.read(document)).toArray());
    } catch (error) {
      throw storeFailure(error);
    }
  }

  read(document: Pick<DocumentRecord, 'sha256'>): Promise<Readable> {
    return this.objects.read(document.sha256);
  }
}
