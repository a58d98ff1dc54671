import { Injectable } from '@nestjs/common';
import type { DatasetShape, EntryContent } from '#core/datasets/dataset';
import { checkEntryCount, checkEntrySize, EMPTY_SHAPE } from '#core/datasets/entry-input';
import { entryCountOf, type EntryOrder, insertSpans, positionsOf } from '#core/datasets/entry-order';
import { Database } from '../database/database.ts';
import type { DatasetRecord } from './dataset.entity.ts';
import { DatasetRepository } from './dataset.repository.ts';
import { EntryRepository, type SlotContent } from './entry.repository.ts';
import { type DatasetVersion, VersionRepository } from './version.repository.ts';

/** How the next version differs from the present one. */
export interface Revision {
  shape: DatasetShape;
  /** The entries that stay, in their new order. Default: all, as they are. With `[]`, `appended` replaces them. */
  order?: EntryOrder;
  changed?: SlotContent[];
  /** It is read during a COPY, so it cannot itself use the database. */
  appended?: AsyncIterable<EntryContent> | Iterable<EntryContent>;
  /** Where the first of `appended` goes. Default: the end. */
  position?: number;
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

  create(name: string, first: Revision, { builtIn = false } = {}): Promise<DatasetRecord> {
    return this.db.transaction(async () =>
      this.revise((await this.datasets.create({ name, builtIn })).id, () => first),
    );
  }

  /** Edits of one dataset take turns. Where `decide` gives null, no version is made. */
  revise(
    id: string,
    decide: (present: DatasetVersion) => Revision | null | Promise<Revision | null>,
  ): Promise<DatasetRecord> {
    return this.db.transaction(async () => {
      const dataset = await this.datasets.lock(id);
      const present =
        dataset.version === 0
          ? { id, version: 0, ...EMPTY_SHAPE, order: [], entryCount: 0 }
          : await this.versions.get(dataset);
      const revision = await decide(present);
      if (revision === null) return dataset;
      const { shape, order = present.order, changed = [], appended = [] } = revision;

      const positions = positionsOf(
        order,
        changed.map(([slot]) => slot),
      );
      for (const [slot, entry] of changed) checkEntrySize(shape.columns, entry, positions.get(slot) ?? 0);
      const kept = entryCountOf(order);
      let added = 0;
      async function* rows(): AsyncGenerator<SlotContent> {
        yield* changed;
        for await (const entry of appended) {
          checkEntryCount(kept + added + 1);
          checkEntrySize(shape.columns, entry, kept + added + 1);
          yield [dataset.nextSlot + added++, entry];
        }
      }
      const next = { id, version: dataset.version + 1 };
      await this.entries.add(next, rows());
      const spans = insertSpans(order, [[dataset.nextSlot, added]], revision.position ?? kept + 1);
      await this.versions.add(next, shape, spans);
      return this.datasets.update(id, { version: next.version, nextSlot: dataset.nextSlot + added });
    });
  }

  /** Makes the next version the same as an earlier one, ids included. */
  restore(earlier: DatasetVersion): Promise<DatasetRecord> {
    return this.revise(earlier.id, async ({ id, version }) => {
      await this.entries.revert({ id, version: version + 1 }, earlier.version);
      return { shape: earlier, order: earlier.order };
    });
  }

  /** Makes a dataset whose first version holds what `source` does. */
  copy(name: string, source: DatasetVersion): Promise<DatasetRecord> {
    return this.db.transaction(async () => {
      const { id } = await this.datasets.create({ name, nextSlot: source.entryCount + 1 });
      await this.entries.copy({ id, version: 1 }, source);
      return this.revise(id, () => ({ shape: source, order: [[1, source.entryCount]] }));
    });
  }
}
