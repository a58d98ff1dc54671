import { Args, Context, ID, Int, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { pageOf } from '#storage/database/pages';
import type { DatasetRecord } from '#storage/datasets/dataset.entity';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import { EntryRepository, type StoredEntry } from '#storage/datasets/entry.repository';
import { VersionRepository } from '#storage/datasets/version.repository';
import { Requires } from '../access/access.ts';
import { IdArg, InputArg } from '../graphql/arguments.ts';
import { bySeq, connect, type Connection, PageArgs } from '../graphql/connection.ts';
import type { RequestContext } from '../graphql/context.ts';
import { CreateDatasetInput, Dataset, DatasetConnection, UpdateDatasetInput } from './dataset.types.ts';
import { DatasetsService } from './datasets.service.ts';
import { EntryConnection } from './entry.types.ts';

@Resolver(() => Dataset)
export class DatasetsResolver {
  constructor(
    private readonly repository: DatasetRepository,
    private readonly versions: VersionRepository,
    private readonly entryRepository: EntryRepository,
    private readonly service: DatasetsService,
  ) {}

  @Requires('VIEWER')
  @Query(() => Dataset, { nullable: true, description: 'One dataset.' })
  dataset(@IdArg('The dataset.') id: string): Promise<DatasetRecord | null> {
    return this.repository.find(id);
  }

  @Requires('VIEWER')
  @Query(() => DatasetConnection, { description: 'Datasets, newest first.' })
  datasets(@Args() page: PageArgs): Promise<Connection<DatasetRecord>> {
    return connect(page, (request) => this.repository.page(request), bySeq);
  }

  @Requires('OPERATOR')
  @Mutation(() => Dataset, { description: 'Makes a dataset from entries given here.' })
  createDataset(@InputArg('The dataset.') input: CreateDatasetInput): Promise<DatasetRecord> {
    return this.service.create(input);
  }

  @Requires('OPERATOR')
  @Mutation(() => Dataset, {
    description: "Renames a dataset, or changes its columns' roles in a new version.",
  })
  updateDataset(
    @IdArg('The dataset.') id: string,
    @InputArg('The changes.') input: UpdateDatasetInput,
  ): Promise<DatasetRecord> {
    return this.service.update(id, input);
  }

  @Requires('OPERATOR')
  @Mutation(() => ID, {
    description: 'Deletes a dataset and takes it out of its evaluations. Earlier runs stay whole.',
  })
  async deleteDataset(@IdArg('The dataset.') id: string): Promise<string> {
    await this.repository.delete(id);
    return id;
  }

  @ResolveField(() => Int, { description: 'The latest version, from 1.' })
  version(@Parent() dataset: DatasetRecord): number {
    return dataset.version;
  }

  @ResolveField(() => [String], { description: "The columns' names, in order." })
  async columns(@Parent() dataset: DatasetRecord, @Context() context: RequestContext): Promise<string[]> {
    return (await context.load(this.versions.getMany, dataset)).columns;
  }

  @ResolveField(() => String, {
    nullable: true,
    description: 'The column that is the prompt where there is no template.',
  })
  async promptColumn(
    @Parent() dataset: DatasetRecord,
    @Context() context: RequestContext,
  ): Promise<string | null> {
    return (await context.load(this.versions.getMany, dataset)).promptColumn;
  }

  @ResolveField(() => String, { nullable: true, description: 'The column of expected answers.' })
  async expectedColumn(
    @Parent() dataset: DatasetRecord,
    @Context() context: RequestContext,
  ): Promise<string | null> {
    return (await context.load(this.versions.getMany, dataset)).expectedColumn;
  }

  @ResolveField(() => Int, { description: 'How many entries it has.' })
  async entryCount(@Parent() dataset: DatasetRecord, @Context() context: RequestContext): Promise<number> {
    return (await context.load(this.versions.getMany, dataset)).entryCount;
  }

  @ResolveField(() => EntryConnection, { description: 'Its entries, in order.' })
  async entries(
    @Parent() dataset: DatasetRecord,
    @Args() page: PageArgs,
    @Context() context: RequestContext,
  ): Promise<Connection<StoredEntry>> {
    const version = await context.load(this.versions.getMany, dataset);
    return connect(
      page,
      async ({ first, after }) => {
        const positions = Array.from({ length: first + 1 }, (_, offset) => (after ?? 0) + offset + 1);
        return pageOf(await this.entryRepository.at(version, positions), first, () =>
          Promise.resolve(version.entryCount),
        );
      },
      ({ position }) => position,
    );
  }
}
