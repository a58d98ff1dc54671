import { Args, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { DatasetRecord } from '#storage/datasets/dataset.entity';
import { Requires } from '../access/access.ts';
import { InputArg } from '../graphql/arguments.ts';
import { Dataset } from './dataset.types.ts';
import { ImportService } from './import.service.ts';
import { ImportDatasetInput, ImportPreview, ImportSourceInput } from './import.types.ts';

@Resolver()
export class ImportResolver {
  constructor(private readonly service: ImportService) {}

  @Requires('VIEWER')
  @Query(() => ImportPreview, {
    description: 'Reads an uploaded file and stops there: no dataset is made and no model is called.',
  })
  previewImport(
    @Args('source', { description: 'The file.' }) source: ImportSourceInput,
  ): Promise<ImportPreview> {
    return this.service.preview(source);
  }

  @Requires('OPERATOR')
  @Mutation(() => Dataset, {
    description:
      'Makes, extends or replaces a dataset from an uploaded file: all rows or none. Gives the version that holds the file.',
  })
  importDataset(@InputArg('The name and the file.') input: ImportDatasetInput): Promise<DatasetRecord> {
    return this.service.import(input);
  }
}
