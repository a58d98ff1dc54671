import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Turn } from '#core/datasets/dataset';
import { checkRoles } from '#core/datasets/columns';
import {
  changeEntry,
  type EntryChanges,
  EMPTY_ENTRY,
  EMPTY_SHAPE,
  widenShape,
} from '#core/datasets/entry-input';
import { positionsOf } from '#core/datasets/entry-order';
import { found } from '#core/errors';
import { displayName, givenFields, validate } from '#core/validation';
import { Database } from '#storage/database/database';
import { DatasetWriter } from '#storage/datasets/dataset-writer';
import type { DatasetRecord } from '#storage/datasets/dataset.entity';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import { EntryRepository, type StoredEntry } from '#storage/datasets/entry.repository';
import { type DatasetVersion, VersionRepository } from '#storage/datasets/version.repository';
import type { CreateDatasetInput, UpdateDatasetInput } from './dataset.types.ts';
import { readEntryId } from './entry-id.ts';
import type { EntryInput } from './entry.types.ts';

export const datasetNaming = z.object({ name: displayName });

function changesOf({ turns, ...input }: EntryInput): EntryChanges {
  return {
    ...input,
    turns: turns && turns.map(({ role, content }) => ({ role: role.toLowerCase() as Turn['role'], content })),
  };
}

@Injectable()
export class DatasetsService {
  constructor(
    private readonly db: Database,
    private readonly datasets: DatasetRepository,
    private readonly versions: VersionRepository,
    private readonly entries: EntryRepository,
    private readonly writer: DatasetWriter,
  ) {}

  create(input: CreateDatasetInput): Promise<DatasetRecord> {
    const { name } = validate(datasetNaming, input);
    const entries = (input.entries ?? []).map(changesOf);
    const shape = widenShape(EMPTY_SHAPE, entries);
    return this.writer.create(name, {
      shape,
      appended: entries.map((entry) => changeEntry(shape, EMPTY_ENTRY, entry)),
    });
  }

  update(id: string, { name, ...roles }: UpdateDatasetInput): Promise<DatasetRecord> {
    return this.db.transaction(async () => {
      const dataset = await this.datasets.lock(id);
      if (Object.keys(givenFields(roles)).length > 0) {
        await this.writer.revise(id, (present) => {
          const shape = { ...present, ...givenFields(roles) };
          checkRoles({ ...shape, name: dataset.name });
          return { shape };
        });
      }
      return this.datasets.update(id, givenFields(validate(datasetNaming.partial(), { name })));
    });
  }

  append(id: string, inputs: EntryInput[]): Promise<DatasetRecord> {
    const entries = inputs.map(changesOf);
    return this.writer.revise(id, (present) => {
      const shape = widenShape(present, entries);
      return { shape, appended: entries.map((entry) => changeEntry(shape, EMPTY_ENTRY, entry)) };
    });
  }

  async updateEntry(id: string, input: EntryInput): Promise<StoredEntry> {
    const changes = changesOf(input);
    const { datasetId, slot } = readEntryId(id);
    const entryIn = async (version: DatasetVersion): Promise<StoredEntry> => {
      const [entry] = await this.entries.at(version, [
        found(positionsOf(version.order, [slot]).get(slot), 'entry', id),
      ]);
      return found(entry, 'entry', id);
    };
    const dataset = await this.writer.revise(datasetId, async (present) => {
      const shape = widenShape(present, [changes]);
      const entry = await entryIn(present);
      const changed = changeEntry(shape, entry, changes);
      return { shape, changed: [[slot, changed]] };
    });
    return entryIn(await this.versions.get(dataset));
  }
}
