import { Args, Context, Int, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { pageOf } from '#storage/database/pages';
import { EntryRepository, type StoredEntry } from '#storage/datasets/entry.repository';
import {
  type VersionDiff,
  VersionDiffRepository,
  type VersionPair,
} from '#storage/datasets/version-diff.repository';
import type { DatasetVersion } from '#storage/datasets/version.repository';
import { Requires } from '../access/access.ts';
import { IdArg } from '../graphql/arguments.ts';
import { connect, type Connection, PageArgs } from '../graphql/connection.ts';
import type { RequestContext } from '../graphql/context.ts';
import { DatasetsService } from './datasets.service.ts';
import { type EntryChange, EntryChangeConnection, VersionComparison } from './version.types.ts';

type ComparedVersions = VersionComparison & VersionPair & VersionDiff;

/** The first changes come with the counts, so that the versions are compared once. */
const FIRST_CHANGES = 500;

@Resolver(() => VersionComparison)
export class VersionComparisonResolver {
  constructor(
    private readonly service: DatasetsService,
    private readonly diffs: VersionDiffRepository,
    private readonly entries: EntryRepository,
  ) {}

  @Requires('VIEWER')
  @Query(() => VersionComparison, {
    description: 'What was added, removed and changed between two versions.',
  })
  async compareDatasetVersions(
    @IdArg('The dataset.', 'datasetId') datasetId: string,
    @Args('from', { type: () => Int, description: 'The first version.' }) first: number,
    @Args('to', { type: () => Int, nullable: true, description: 'The second. Default: the latest.' })
    second?: number | null,
  ): Promise<ComparedVersions> {
    const from = await this.service.version(datasetId, first);
    const to = await this.service.version(datasetId, second);
    const diff = await this.diffs.compare({ from, to }, { first: FIRST_CHANGES, after: null });
    return {
      from,
      to,
      ...diff,
      unchanged: to.entryCount - diff.added - diff.changed,
      addedColumns: to.columns.filter((column) => !from.columns.includes(column)),
      removedColumns: from.columns.filter((column) => !to.columns.includes(column)),
    };
  }

  @ResolveField(() => EntryChangeConnection, {
    description: "In the second version's order, then those removed.",
  })
  changes(
    @Parent() compared: ComparedVersions,
    @Args() page: PageArgs,
    @Context() context: RequestContext,
  ): Promise<Connection<EntryChange>> {
    const entryAt = async (version: DatasetVersion, position: number | null): Promise<StoredEntry | null> =>
      position === null
        ? null
        : ((await context.load(this.entries.atMany, { version, positions: [position] }))[0] ?? null);
    return connect(
      page,
      async (request) => {
        const start = request.after ?? 0;
        const found =
          start + request.first <= FIRST_CHANGES
            ? compared.page.slice(start, start + request.first + 1)
            : (await this.diffs.compare(compared, request)).page;
        const changes = found.map(async (change) => {
          const [before, after] = await Promise.all([
            entryAt(compared.from, change.before),
            entryAt(compared.to, change.after),
          ]);
          return { ...change, before, after };
        });
        const count = compared.added + compared.removed + compared.changed;
        return pageOf(await Promise.all(changes), request.first, () => Promise.resolve(count));
      },
      ({ number }) => number,
    );
  }
}
