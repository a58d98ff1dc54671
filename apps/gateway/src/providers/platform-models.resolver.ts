import { Mutation, Query, Resolver } from '@nestjs/graphql';
import { badInput } from '#core/errors';
import { givenFields } from '#core/validation';
import { ModelCatalogue } from '#runs/planning/model-catalogue';
import { type PlatformModels, PlatformModelsRepository } from '#storage/providers/platform-models.repository';
import { Requires } from '../access/access.ts';
import { InputArg } from '../graphql/arguments.ts';
import { PlatformModelFields } from './provider.types.ts';

@Resolver()
export class PlatformModelsResolver {
  constructor(
    private readonly catalogue: ModelCatalogue,
    private readonly repository: PlatformModelsRepository,
  ) {}

  @Requires('VIEWER')
  @Query(() => PlatformModelFields, { description: 'The default model and the judge model in force.' })
  platformModels(): Promise<PlatformModels> {
    return this.catalogue.platformModels();
  }

  @Requires('ADMIN')
  @Mutation(() => PlatformModelFields, {
    description: 'Sets the default model and the judge model, for later runs.',
  })
  async setPlatformModels(@InputArg('The models.') input: PlatformModelFields): Promise<PlatformModels> {
    await this.catalogue.resolve(
      [input.defaultModel, input.judgeModel].filter((name) => typeof name === 'string'),
    );
    if (input.judgeModel && (await this.catalogue.describeOne(input.judgeModel)).kind === 'TESSERACT') {
      throw badInput('The OCR engine cannot judge. Name a language model as `judgeModel`.');
    }
    await this.repository.write({ ...(await this.repository.read()), ...givenFields(input) });
    return this.catalogue.platformModels();
  }
}
