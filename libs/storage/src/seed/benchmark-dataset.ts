import { Injectable } from '@nestjs/common';
import type { EntryContent } from '#core/datasets/dataset';
import { DatasetWriter } from '../datasets/dataset-writer.ts';
import { DatasetRepository } from '../datasets/dataset.repository.ts';
import { EntryRepository } from '../datasets/entry.repository.ts';
import { type VersionKey, VersionRepository } from '../datasets/version.repository.ts';
import { ContentRepository } from '../documents/content.repository.ts';
import type { DocumentRecord } from '../documents/document.entity.ts';
import { DocumentRepository } from '../documents/document.repository.ts';
import { mediaTypeOf } from '../documents/media-type.ts';
import { BENCHMARK_NAME } from './built-ins.ts';
import { SeedRepository } from './seed.repository.ts';
import { type Seed, SEED_SHAPE, type SeedFile } from './seed.ts';

export interface StoredBenchmark extends VersionKey {
  entries: { cells: string[]; file?: DocumentRecord }[];
}

/** Reads and writes the built-in dataset. */
@Injectable()
export class BenchmarkDataset {
  constructor(
    private readonly seeds: SeedRepository,
    private readonly datasets: DatasetRepository,
    private readonly versions: VersionRepository,
    private readonly entries: EntryRepository,
    private readonly writer: DatasetWriter,
    private readonly documents: DocumentRepository,
    private readonly contents: ContentRepository,
  ) {}

  async read(): Promise<StoredBenchmark | null> {
    const id = await this.seeds.builtInId('datasets');
    if (!id) return null;
    const version = await this.versions.get(await this.datasets.get(id));
    const entries = await this.entries.at(
      version,
      Array.from({ length: version.entryCount }, (_, at) => at + 1),
    );
    const documents = await this.documents.getMany(entries.flatMap(({ attachmentIds }) => attachmentIds));
    return {
      id,
      version: version.version,
      entries: entries.map(({ cells, attachmentIds }) => ({
        cells,
        file: documents.find((document) => document.id === attachmentIds[0]),
      })),
    };
  }

  /** Makes the dataset, or its next version. Earlier versions stay, for the runs that show them. */
  async write(present: StoredBenchmark | null, seed: Seed, withDocuments: boolean): Promise<VersionKey> {
    const appended: EntryContent[] = [];
    for (const { cells, file } of seed.entries) {
      appended.push({
        cells,
        turns: [],
        attachmentIds: withDocuments ? [await this.documentId(file, present)] : [],
      });
    }
    const revision = { shape: SEED_SHAPE, order: [], appended };
    return present
      ? this.writer.revise(present.id, () => revision)
      : this.writer.create(BENCHMARK_NAME, revision, { builtIn: true });
  }

  private async documentId(
    { name, path, sha256, size, pages }: SeedFile,
    present: StoredBenchmark | null,
  ): Promise<string> {
    if (pages) await this.contents.setPageCount(sha256, pages);
    const kept = present?.entries.find(({ file }) => file?.sha256 === sha256 && file.name === name)?.file;
    return (kept ?? (await this.documents.create({ name, sha256, size, mediaType: await mediaTypeOf(path) })))
      .id;
  }
}
