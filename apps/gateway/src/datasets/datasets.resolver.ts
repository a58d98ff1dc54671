import { Args, Context, ID, Int, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import type { DatasetRecord } from '#storage/datasets/dataset.entity';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import { VersionRepository } from '#storage/datasets/version.repository';
import { Requires } from '../access/access.ts';
import { IdArg, InputArg } from '../graphql/arguments.ts';
import { bySeq, connect, type Connection, PageArgs } from '../graphql/connection.ts';
import type { RequestContext } from '../graphql/context.ts';
import { CreateDatasetInput, Dataset, DatasetConnection, UpdateDatasetInput } from './dataset.types.ts';
import { DatasetsService } from './datasets.service.ts';
import { EntriesService } from './entries.service.ts';

const VersionArg = (): ParameterDecorator =>
  Args('version', {
    type: () => Int,
    nullable: true,
    description: 'One of its versions. Default: the latest.',
  });

@Resolver(() => Dataset)
export class DatasetsResolver {
  constructor(
    private readonly repository: DatasetRepository,
    private readonly versions: VersionRepository,
    private readonly entries: EntriesService,
    private readonly service: DatasetsService,
  ) {}

  @Requires('VIEWER')
  @Query(() => Dataset, { nullable: true, description: 'One dataset, as it is or as it was.' })
  async dataset(
    @IdArg('The dataset.') id: string,
    @VersionArg() version?: number | null,
  ): Promise<DatasetRecord | null> {
    const dataset = await this.repository.find(id);
    return dataset && this.service.at(dataset, version);
  }

  @Requires('VIEWER')
  @Query(() => DatasetConnection, { description: 'Datasets, newest first.' })
  datasets(
    @Args() page: PageArgs,
    @Args('name', { type: () => String, nullable: true, description: 'Only those with exactly this name.' })
    name?: string | null,
  ): Promise<Connection<DatasetRecord>> {
    return connect(page, (request) => this.repository.page(request, name), bySeq);
  }

  @Requires('OPERATOR')
  @Mutation(() => Dataset, { description: 'Makes a dataset from entries given here.' })
  createDataset(@InputArg('The dataset.') input: CreateDatasetInput): Promise<DatasetRecord> {
    return this.entries.createDataset(input);
  }

  @Requires('OPERATOR')
  @Mutation(() => Dataset, {
    description: "Renames or freezes a dataset, or changes its columns' roles in a new version.",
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
    await this.service.delete(id);
    return id;
  }

  @Requires('OPERATOR')
  @Mutation(() => Dataset, {
    description: "Makes a new dataset with another's entries, attachments and roles.",
  })
  copyDataset(
    @IdArg('The dataset to copy.') id: string,
    @Args('name', { description: "The copy's name." }) name: string,
    @VersionArg() version?: number | null,
  ): Promise<DatasetRecord> {
    return this.service.copy(id, name, version);
  }

  @ResolveField(() => Int, {
    description: 'The version shown, from 1: the latest, unless another was asked for.',
  })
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
}
