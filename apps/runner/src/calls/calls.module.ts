import { Module } from '@nestjs/common';
import { LifecycleModule } from '#runs/lifecycle/lifecycle.module';
import { ProviderRepository } from '#storage/providers/provider.repository';
import { SpendRepository } from '#storage/runs/spend.repository';
import { PresenceModule } from '../presence/presence.module.ts';
import { ModelCaller } from './model-caller.ts';
import { ProviderPool } from './provider-pool.ts';
import { RunLedger } from './run-ledger.ts';

@Module({
  imports: [PresenceModule, LifecycleModule],
  providers: [ModelCaller, ProviderPool, RunLedger, ProviderRepository, SpendRepository],
  exports: [ModelCaller, ProviderPool, RunLedger],
})
export class CallsModule {}
