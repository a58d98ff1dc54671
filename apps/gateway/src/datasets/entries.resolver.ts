import { Args, Context, ID, Int, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { cellReader } from '#core/datasets/dataset';
import { found } from '#core/errors';
import type { DatasetRecord } from '#storage/datasets/dataset.entity';
import type { StoredEntry } from '#storage/datasets/entry.repository';
import type { DocumentRecord } from '#storage/documents/document.entity';
import { DocumentRepository } from '#storage/documents/document.repository';
import { Requires } from '../access/access.ts';
import { Document } from '../documents/document.types.ts';
import { IdArg, InputArg } from '../graphql/arguments.ts';
import type { RequestContext } from '../graphql/context.ts';
import { Dataset } from './dataset.types.ts';
import { EntriesService } from './entries.service.ts';
import { entryId } from './entry-id.ts';
import { Cell, Entry, EntryInput, EntryUpdateInput, Turn } from './entry.types.ts';

const IdsArg = (): ParameterDecorator =>
  Args('ids', { type: () => [ID], description: 'Entries of one dataset.' });

function cellOf(entry: StoredEntry, column: string | null): string | null {
  return column === null ? null : cellReader(entry.shape, entry)(column);
}

@Resolver(() => Entry)
export class EntriesResolver {
  constructor(
    private readonly service: EntriesService,
    private readonly documents: DocumentRepository,
  ) {}

  @Requires('OPERATOR')
  @Mutation(() => Dataset, { description: "Adds entries, in the dataset's next version." })
  addEntries(
    @IdArg('The dataset.', 'datasetId') datasetId: string,
    @Args('entries', { type: () => [EntryInput], description: 'The entries, in order.' })
    entries: EntryInput[],
    @Args('position', {
      type: () => Int,
      nullable: true,
      description: 'Where the first goes, from 1. Default: the end.',
    })
    position?: number | null,
  ): Promise<DatasetRecord> {
    return this.service.add(datasetId, entries, position);
  }

  @Requires('OPERATOR')
  @Mutation(() => Entry, {
    description:
      "Makes the dataset's next version; what is left out stays, and so does the id. " +
      'Earlier runs keep showing what they ran on.',
  })
  async updateEntry(
    @IdArg('The entry.') id: string,
    @InputArg('The changes.') input: EntryInput,
  ): Promise<StoredEntry> {
    return found((await this.service.update([{ id, input }]))[0], 'entry', id);
  }

  @Requires('OPERATOR')
  @Mutation(() => [Entry], {
    description: 'Changes several entries of one dataset, in one version: all or none.',
  })
  updateEntries(
    @Args('updates', { type: () => [EntryUpdateInput], description: 'The entries and their changes.' })
    updates: EntryUpdateInput[],
  ): Promise<StoredEntry[]> {
    return this.service.update(updates);
  }

  @Requires('OPERATOR')
  @Mutation(() => Dataset, {
    description: "Leaves entries out of their dataset's next version. Earlier runs keep them.",
  })
  deleteEntries(@IdsArg() ids: string[]): Promise<DatasetRecord> {
    return this.service.remove(ids);
  }

  @Requires('OPERATOR')
  @Mutation(() => Dataset, {
    description: "Puts entries side by side, as listed, in their dataset's next version.",
  })
  moveEntries(
    @IdsArg() ids: string[],
    @Args('position', { type: () => Int, description: 'Where the first ends up, from 1.' }) position: number,
  ): Promise<DatasetRecord> {
    return this.service.move(ids, position);
  }

  @ResolveField(() => ID, { description: 'The same in every version of its dataset.' })
  id(@Parent() entry: StoredEntry): string {
    return entryId(entry);
  }

  @ResolveField(() => String, { nullable: true, description: 'Null where the dataset has no prompt column.' })
  prompt(@Parent() entry: StoredEntry): string | null {
    return cellOf(entry, entry.shape.promptColumn);
  }

  @ResolveField(() => String, {
    nullable: true,
    description: 'Null where the dataset has no expected column.',
  })
  expected(@Parent() entry: StoredEntry): string | null {
    return cellOf(entry, entry.shape.expectedColumn);
  }

  @ResolveField(() => [Cell], { description: 'One for each column, in order.' })
  cells(@Parent() entry: StoredEntry): Cell[] {
    return entry.shape.columns.map((column, at) => ({ column, value: entry.cells[at] ?? '' }));
  }

  @ResolveField(() => [Document], {
    description: 'The files that go to a candidate with the prompt, in order.',
  })
  attachments(@Parent() entry: StoredEntry, @Context() context: RequestContext): Promise<DocumentRecord[]> {
    return context.loadAll(this.documents.findMany, entry.attachmentIds);
  }

  @ResolveField(() => [Turn], { description: 'The conversation before the prompt, oldest first.' })
  turns(@Parent() entry: StoredEntry): Turn[] {
    return entry.turns.map(({ role, content }) => ({ role: role.toUpperCase() as Turn['role'], content }));
  }
}
