import { Module } from '@nestjs/common';
import { CatalogueModule } from '#runs/planning/catalogue.module';
import { ModelSettingsRepository } from '#storage/providers/model-settings.repository';
import { PlatformModelsRepository } from '#storage/providers/platform-models.repository';
import { ProviderRepository } from '#storage/providers/provider.repository';
import { ModelLists } from './model-lists.ts';
import { ModelsResolver } from './models.resolver.ts';
import { ModelsService } from './models.service.ts';
import { PlatformModelsResolver } from './platform-models.resolver.ts';
import { ProvidersResolver } from './providers.resolver.ts';
import { ProvidersService } from './providers.service.ts';

@Module({
  imports: [CatalogueModule],
  providers: [
    ProvidersResolver,
    PlatformModelsResolver,
    ModelsResolver,
    ProvidersService,
    ModelsService,
    ModelLists,
    ModelSettingsRepository,
    ProviderRepository,
    PlatformModelsRepository,
  ],
})
export class ProvidersModule {}
