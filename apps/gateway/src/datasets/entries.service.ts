import { Injectable } from '@nestjs/common';
import type { DatasetShape, Turn } from '#core/datasets/dataset';
import {
  changeEntry,
  EMPTY_ENTRY,
  EMPTY_SHAPE,
  type EntryChanges,
  widenShape,
} from '#core/datasets/entry-input';
import { moveSlots, positionsOf, removeSlots } from '#core/datasets/entry-order';
import { badInput, found } from '#core/errors';
import { formatCount } from '#core/limits';
import { validate } from '#core/validation';
import { DatasetWriter, type Revision } from '#storage/datasets/dataset-writer';
import type { DatasetRecord } from '#storage/datasets/dataset.entity';
import { EntryRepository, type SlotContent, type StoredEntry } from '#storage/datasets/entry.repository';
import { type DatasetVersion, VersionRepository } from '#storage/datasets/version.repository';
import { AttachmentChecker } from '../documents/attachment-checker.ts';
import { DatasetEditor } from './dataset-editor.ts';
import type { CreateDatasetInput } from './dataset.types.ts';
import { datasetNaming } from './datasets.service.ts';
import { entryId, readEntryIds } from './entry-id.ts';
import type { EntryInput, EntryUpdateInput } from './entry.types.ts';

function appending(present: DatasetShape, entries: EntryChanges[]): Revision {
  const shape = widenShape(present, entries);
  return { shape, appended: entries.map((entry) => changeEntry(shape, EMPTY_ENTRY, entry)) };
}

/** The ascending positions of these slots, all of which the version must hold. */
function locate(version: DatasetVersion, slots: number[]): number[] {
  const positions = positionsOf(version.order, slots);
  for (const slot of slots) found(positions.get(slot), 'entry', entryId({ datasetId: version.id, slot }));
  return [...positions.values()];
}

function checkPosition(position: number, last: number): void {
  if (position < 1 || position > last) throw badInput(`\`position\` must be from 1 to ${formatCount(last)}.`);
}

/** Each of these edits makes one version, however many entries it touches. */
@Injectable()
export class EntriesService {
  constructor(
    private readonly versions: VersionRepository,
    private readonly entries: EntryRepository,
    private readonly writer: DatasetWriter,
    private readonly editor: DatasetEditor,
    private readonly attachments: AttachmentChecker,
  ) {}

  async createDataset(input: CreateDatasetInput): Promise<DatasetRecord> {
    const { name } = validate(datasetNaming, input);
    return this.writer.create(name, appending(EMPTY_SHAPE, await this.check(input.entries ?? [])));
  }

  async add(id: string, inputs: EntryInput[], position: number | null | undefined): Promise<DatasetRecord> {
    if (inputs.length === 0) throw badInput('Give at least one entry.');
    const entries = await this.check(inputs);
    return this.editor.revise(id, (present) => {
      checkPosition(position ?? 1, present.entryCount + 1);
      return { ...appending(present, entries), position: position ?? undefined };
    });
  }

  /** Gives the entries as they now are, in the order of `updates`. */
  async update(updates: EntryUpdateInput[]): Promise<StoredEntry[]> {
    const { datasetId, slots } = readEntryIds(updates.map(({ id }) => id));
    const changes = await this.check(updates.map(({ input }) => input));
    const entriesIn = async (version: DatasetVersion): Promise<StoredEntry[]> => {
      const entries = await this.entries.at(version, locate(version, slots));
      const bySlot = new Map(entries.map((entry) => [entry.slot, entry]));
      return slots.flatMap((slot) => bySlot.get(slot) ?? []);
    };
    const dataset = await this.editor.revise(datasetId, async (present) => {
      const shape = widenShape(present, changes);
      const entries = await entriesIn(present);
      return {
        shape,
        changed: entries.map((entry, at): SlotContent => [
          entry.slot,
          changeEntry(shape, entry, changes[at] ?? {}),
        ]),
      };
    });
    return entriesIn(await this.versions.get(dataset));
  }

  remove(ids: string[]): Promise<DatasetRecord> {
    const { datasetId, slots } = readEntryIds(ids);
    return this.editor.revise(datasetId, (present) => {
      locate(present, slots);
      return { shape: present, order: removeSlots(present.order, slots) };
    });
  }

  move(ids: string[], position: number): Promise<DatasetRecord> {
    const { datasetId, slots } = readEntryIds(ids);
    return this.editor.revise(datasetId, (present) => {
      locate(present, slots);
      checkPosition(position, present.entryCount - slots.length + 1);
      return { shape: present, order: moveSlots(present.order, slots, position) };
    });
  }

  private async check(inputs: EntryInput[]): Promise<EntryChanges[]> {
    await this.attachments.check(inputs.flatMap(({ attachmentIds }) => attachmentIds ?? []));
    return inputs.map(({ turns, ...input }) => ({
      ...input,
      turns:
        turns && turns.map(({ role, content }) => ({ role: role.toLowerCase() as Turn['role'], content })),
    }));
  }
}
