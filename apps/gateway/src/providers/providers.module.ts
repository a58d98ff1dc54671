import { Module } from '@nestjs/common';
import { CatalogueModule } from '#runs/planning/catalogue.module';
import { PlatformModelsRepository } from '#storage/providers/platform-models.repository';
import { ProviderRepository } from '#storage/providers/provider.repository';
import { PlatformModelsResolver } from './platform-models.resolver.ts';
import { ProvidersResolver } from './providers.resolver.ts';
import { ProvidersService } from './providers.service.ts';

@Module({
  imports: [CatalogueModule],
  providers: [
    ProvidersResolver,
    PlatformModelsResolver,
    ProvidersService,
    ProviderRepository,
    PlatformModelsRepository,
  ],
})
export class ProvidersModule {}
