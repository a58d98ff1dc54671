import { Injectable } from '@nestjs/common';
import type { DatasetShape, EntryContent } from '#core/datasets/dataset';
import { checkRow, EMPTY_SHAPE } from '#core/datasets/entry-input';
import { appendSlots, entryCountOf } from '#core/datasets/entry-order';
import { Database } from '../database/database.ts';
import type { DatasetRecord } from './dataset.entity.ts';
import { DatasetRepository } from './dataset.repository.ts';
import { EntryRepository, type SlotContent } from './entry.repository.ts';
import { type DatasetVersion, VersionRepository } from './version.repository.ts';

/** How the next version differs from the present one. */
export interface Revision {
  shape: DatasetShape;
  changed?: SlotContent[];
  appended?: AsyncIterable<EntryContent> | Iterable<EntryContent>;
}

/** Makes dataset versions, each whole or not at all. */
@Injectable()
export class DatasetWriter {
  constructor(
    private readonly db: Database,
    private readonly datasets: DatasetRepository,
    private readonly versions: VersionRepository,
    private readonly entries: EntryRepository,
  ) {}

  create(name: string, first: Revision): Promise<DatasetRecord> {
    return this.db.transaction(async () =>
      this.revise((await this.datasets.create({ name })).id, () => first),
    );
  }

  revise(
    id: string,
    decide: (present: DatasetVersion) => Revision | Promise<Revision>,
  ): Promise<DatasetRecord> {
    return this.db.transaction(async () => {
      const dataset = await this.datasets.lock(id);
      const present =
        dataset.version === 0
          ? { id, version: 0, ...EMPTY_SHAPE, order: [], entryCount: 0 }
          : await this.versions.get(dataset);
      const { shape, changed = [], appended = [] } = await decide(present);

      const kept = entryCountOf(present.order);
      let added = 0;
      async function* rows(): AsyncGenerator<SlotContent> {
        yield* changed;
        for await (const entry of appended) {
          checkRow(shape.columns, entry.cells, kept + added + 1);
          yield [dataset.nextSlot + added++, entry];
        }
      }
      const next = { id, version: dataset.version + 1 };
      await this.entries.add(next, rows());
      await this.versions.add(next, shape, appendSlots(present.order, dataset.nextSlot, added));
      return this.datasets.update(id, { version: next.version, nextSlot: dataset.nextSlot + added });
    });
  }
}
