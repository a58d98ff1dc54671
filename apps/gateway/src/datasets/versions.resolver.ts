import { Args, Context, Int, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { pageOf } from '#storage/database/pages';
import type { DatasetRecord } from '#storage/datasets/dataset.entity';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import { VersionRepository, type VersionSummary } from '#storage/datasets/version.repository';
import { Requires } from '../access/access.ts';
import { IdArg } from '../graphql/arguments.ts';
import { connect, type Connection, PageArgs } from '../graphql/connection.ts';
import type { RequestContext } from '../graphql/context.ts';
import { Dataset } from './dataset.types.ts';
import { DatasetsService } from './datasets.service.ts';
import { DatasetVersion, DatasetVersionConnection } from './version.types.ts';

@Resolver(() => Dataset)
export class VersionsResolver {
  constructor(
    private readonly datasets: DatasetRepository,
    private readonly repository: VersionRepository,
    private readonly service: DatasetsService,
  ) {}

  @Requires('OPERATOR')
  @Mutation(() => DatasetVersion, { description: 'Names a version, or takes its name away.' })
  nameDatasetVersion(
    @IdArg('The dataset.', 'datasetId') datasetId: string,
    @Args('version', { type: () => Int, description: 'The version.' }) version: number,
    @Args('name', { type: () => String, nullable: true, description: 'Its name.' }) name?: string | null,
  ): Promise<VersionSummary> {
    return this.service.nameVersion(datasetId, version, name ?? null);
  }

  @Requires('OPERATOR')
  @Mutation(() => Dataset, {
    description: 'Makes the next version the same as an earlier one. Those between stay.',
  })
  restoreDatasetVersion(
    @IdArg('The dataset.', 'datasetId') datasetId: string,
    @Args('version', { type: () => Int, description: 'The earlier version.' }) version: number,
  ): Promise<DatasetRecord> {
    return this.service.restore(datasetId, version);
  }

  @ResolveField(() => DatasetVersionConnection, { description: 'All its versions, newest first.' })
  versions(
    @Parent() { id, version }: DatasetRecord,
    @Args() page: PageArgs,
    @Context() context: RequestContext,
  ): Promise<Connection<VersionSummary>> {
    const count = async (): Promise<number> =>
      (await context.load(this.datasets.findMany, id))?.version ?? version;
    return connect(
      page,
      async (request) =>
        pageOf(await context.load(this.repository.histories, { id, ...request }), request.first, count),
      (summary) => summary.version,
    );
  }
}
