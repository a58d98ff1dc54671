import { Module } from '@nestjs/common';
import { ModelSettingsRepository } from '#storage/providers/model-settings.repository';
import { PlatformModelsRepository } from '#storage/providers/platform-models.repository';
import { ProviderRepository } from '#storage/providers/provider.repository';
import { ModelCatalogue } from './model-catalogue.ts';

@Module({
  providers: [ModelCatalogue, ProviderRepository, ModelSettingsRepository, PlatformModelsRepository],
  exports: [ModelCatalogue],
})
export class CatalogueModule {}
