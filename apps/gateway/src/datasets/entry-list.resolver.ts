import { Args, Context, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { z } from 'zod';
import { requireColumn } from '#core/datasets/columns';
import { positionsAfter } from '#core/datasets/entry-order';
import { searchText, validate } from '#core/validation';
import { type Page, pageOf, type PageRequest } from '#storage/database/pages';
import type { DatasetRecord } from '#storage/datasets/dataset.entity';
import { EntrySearchRepository } from '#storage/datasets/entry-search.repository';
import { EntryRepository, type StoredEntry } from '#storage/datasets/entry.repository';
import { VersionRepository } from '#storage/datasets/version.repository';
import { connect, type Connection } from '../graphql/connection.ts';
import type { RequestContext } from '../graphql/context.ts';
import { Dataset } from './dataset.types.ts';
import { EntriesArgs, EntryConnection } from './entry.types.ts';

const filterSchema = z.object({
  search: searchText,
  where: z.array(z.unknown()).max(20, 'can name at most 20 cells').nullish(),
});

@Resolver(() => Dataset)
export class EntryListResolver {
  constructor(
    private readonly versions: VersionRepository,
    private readonly repository: EntryRepository,
    private readonly search: EntrySearchRepository,
  ) {}

  @ResolveField(() => EntryConnection, {
    description: 'Its entries that meet every condition given, in order.',
  })
  async entries(
    @Parent() dataset: DatasetRecord,
    @Args() filter: EntriesArgs,
    @Context() context: RequestContext,
  ): Promise<Connection<StoredEntry>> {
    validate(filterSchema, filter);
    const version = await context.load(this.versions.getMany, dataset);
    for (const { column } of filter.where ?? []) requireColumn({ ...version, name: dataset.name }, column);
    const filtered =
      Boolean(filter.search || filter.where?.length) || typeof filter.hasAttachments === 'boolean';

    const read = async (request: PageRequest): Promise<Page<StoredEntry>> => {
      const positions = filtered
        ? await context.load(this.search.positions, { version, filter, ...request })
        : positionsAfter(request.after ?? 0, request.first + 1);
      return pageOf(await context.load(this.repository.atMany, { version, positions }), request.first, () =>
        filtered
          ? context.load(this.search.counts, { version, filter })
          : Promise.resolve(version.entryCount),
      );
    };
    return connect(filter, read, ({ position }) => position);
  }
}
