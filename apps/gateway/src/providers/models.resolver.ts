import { Args, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Requires } from '../access/access.ts';
import { InputArg } from '../graphql/arguments.ts';
import { ConfigureModelInput, Model } from './model.types.ts';
import { ModelsService } from './models.service.ts';

const NameArg = (): ParameterDecorator => Args('name', { description: '`<provider>/<model>`.' });

@Resolver(() => Model)
export class ModelsResolver {
  constructor(private readonly service: ModelsService) {}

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
