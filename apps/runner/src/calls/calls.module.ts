import { Module } from '@nestjs/common';
import { ProviderRepository } from '#storage/providers/provider.repository';
import { PresenceModule } from '../presence/presence.module.ts';
import { ModelCaller } from './model-caller.ts';
import { ProviderPool } from './provider-pool.ts';

@Module({
  imports: [PresenceModule],
  providers: [ModelCaller, ProviderPool, ProviderRepository],
  exports: [ModelCaller],
})
export class CallsModule {}
