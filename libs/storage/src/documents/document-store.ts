import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Injectable } from '@nestjs/common';
import { fileTypeFromFile } from 'file-type';
import { quoted } from '#core/errors';
import { LIMITS, overLimit } from '#core/limits';
import { ObjectStore } from '../objects/object-store.ts';
import type { DocumentRecord } from './document.entity.ts';
import { DocumentRepository } from './document.repository.ts';

/** Documents and their bytes. */
@Injectable()
export class DocumentStore {
  constructor(
    private readonly documents: DocumentRepository,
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
      const mediaType = (await fileTypeFromFile(path))?.mime ?? 'text/plain';
      if (!(await this.objects.has(sha256))) await this.objects.putFile(sha256, path);
      return await this.documents.create({ name, sha256, mediaType, size });
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  read(document: Pick<DocumentRecord, 'sha256'>): Promise<Readable> {
    return this.objects.read(document.sha256);
  }
}
