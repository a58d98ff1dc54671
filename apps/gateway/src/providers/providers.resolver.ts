import { ID, Mutation, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import type { ProviderRecord } from '#storage/providers/provider.entity';
import { ProviderRepository } from '#storage/providers/provider.repository';
import { Requires } from '../access/access.ts';
import { IdArg, InputArg } from '../graphql/arguments.ts';
import { CreateProviderInput, Provider, UpdateProviderInput } from './provider.types.ts';
import { ProvidersService } from './providers.service.ts';

@Resolver(() => Provider)
export class ProvidersResolver {
  constructor(
    private readonly repository: ProviderRepository,
    private readonly service: ProvidersService,
  ) {}

  @Requires('VIEWER')
  @Query(() => [Provider], { description: 'Every provider, by name.' })
  providers(): Promise<ProviderRecord[]> {
    return this.repository.all();
  }

  @Requires('ADMIN')
  @Mutation(() => Provider, { description: 'Adds a provider. Any of its models can then be named.' })
  createProvider(@InputArg('The provider.') input: CreateProviderInput): Promise<ProviderRecord> {
    return this.service.create(input);
  }

  @Requires('ADMIN')
  @Mutation(() => Provider, { description: 'Changes a provider, for runs in progress too.' })
  updateProvider(
    @IdArg('The provider.') id: string,
    @InputArg('The changes.') input: UpdateProviderInput,
  ): Promise<ProviderRecord> {
    return this.service.update(id, input);
  }

  @Requires('ADMIN')
  @Mutation(() => ID, { description: 'Deletes a provider and its key. Earlier runs stay.' })
  async deleteProvider(@IdArg('The provider.') id: string): Promise<string> {
    await this.service.delete(id);
    return id;
  }

  @ResolveField(() => Boolean, { description: 'Whether a key is stored. The key itself is never shown.' })
  hasApiKey(@Parent() provider: ProviderRecord): boolean {
    return provider.sealedApiKey !== null;
  }
}
