import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Injectable } from '@nestjs/common';
import { quoted } from '#core/errors';
import { LIMITS, overLimit } from '#core/limits';
import { ObjectStore, storeFailure } from '../objects/object-store.ts';
import { ContentRepository } from './content.repository.ts';
import type { DocumentRecord } from './document.entity.ts';
import { DocumentRepository } from './document.repository.ts';
import { mediaTypeOf } from './media-type.ts';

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
    const hash = createHash('sha256');
    let size = 0;
    async function* measured(): AsyncGenerator<Buffer> {
      for await (const chunk of bytes) {
        size += chunk.length;
        if (size > LIMITS.datasetFileBytes) throw overLimit(quoted(name), LIMITS.datasetFileBytes, 'bytes');
        hash.update(chunk);
        yield chunk;
      }
    }
    try {
      await pipeline(measured(), createWriteStream(path));
      const sha256 = hash.digest('hex');
      const mediaType = await mediaTypeOf(path);
      await this.keep(sha256, path);
      return await this.documents.create({ name, sha256, mediaType, size });
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  /** Stores a file's bytes, unless they are there. The claim comes first, or the sweep could take them after the look. */
  async keep(sha256: string, path: string): Promise<void> {
    await this.contents.claim(sha256);
    if (!(await this.objects.has(sha256))) await this.objects.putFile(sha256, path);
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
