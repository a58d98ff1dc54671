import { Args, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Requires } from '../access/access.ts';
import { IdArg, InputArg } from '../graphql/arguments.ts';
import { ConfigureModelInput, Model } from './model.types.ts';
import { ModelsService } from './models.service.ts';
import { ProviderTest } from './provider.types.ts';

const NameArg = (): ParameterDecorator => Args('name', { description: '`<provider>/<model>`.' });

@Resolver(() => Model)
export class ModelsResolver {
  constructor(private readonly service: ModelsService) {}

  @Requires('VIEWER')
  @Query(() => [Model], {
    description:
      'For a model picker: those configured and those that the providers list. Any role may read it.',
  })
  models(
    @Args('provider', {
      type: () => String,
      nullable: true,
      description: 'Only those of the provider of this name.',
    })
    provider?: string | null,
  ): Promise<Model[]> {
    return this.service.all(provider);
  }

  @Requires('ADMIN')
  @Mutation(() => ProviderTest, {
    description: "Tests a provider's address and key by asking for its models. No model is called.",
  })
  testProvider(@IdArg('The provider.') id: string): Promise<ProviderTest> {
    return this.service.test(id);
  }

  @Requires('VIEWER')
  @Query(() => Model, { description: 'What a run would use for this name, configured or not.' })
  model(@NameArg() name: string): Promise<Model> {
    return this.service.get(name);
  }

  @Requires('ADMIN')
  @Mutation(() => Model, {
    description: "Sets a model's settings and prices, or makes an alias, for later runs.",
  })
  configureModel(@InputArg('The settings.') input: ConfigureModelInput): Promise<Model> {
    return this.service.configure(input);
  }

  @Requires('ADMIN')
  @Mutation(() => Model, { description: 'Forgets all that `configureModel` has set for this name.' })
  resetModel(@NameArg() name: string): Promise<Model> {
    return this.service.reset(name);
  }
}
