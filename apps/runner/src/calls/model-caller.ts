import { Injectable } from '@nestjs/common';
import type { ModelReply, ModelRequest } from '#core/models/messages';
import type { ModelSpec } from '#core/models/model';
import { planned } from '#core/plans/run-plan';
import { Presence } from '../presence/presence.ts';
import type { CallScope } from './call-scope.ts';
import { Call, type CallServices } from './call.ts';
import { Deadlines } from './deadlines.ts';
import type { Endpoint } from './endpoint.ts';
import { ProviderPool } from './provider-pool.ts';
import { RunLedger } from './run-ledger.ts';

/** The one place for limits, budgets, deadlines and retries. Every call to a model goes through it. */
@Injectable()
export class ModelCaller {
  private readonly services: CallServices;

  constructor(
    private readonly providers: ProviderPool,
    presence: Presence,
    ledger: RunLedger,
  ) {
    this.services = { presence, ledger, deadlines: new Deadlines() };
  }

  /** Throws a CallError when it gives up, and something else when the scope is halted or aborted. */
  async call(modelName: string, request: ModelRequest, scope: CallScope): Promise<ModelReply> {
    const { plan, verdicts } = scope.run;
    const model = planned(plan.models[modelName]);
    const call = (): Promise<ModelReply> =>
      new Call(
        this.services,
        { model, reach: () => this.providers.get(model.provider) },
        request,
        scope,
      ).make();
    if (scope.purpose === 'answer' || plan.candidates.length * plan.trials === 1) return call();
    const reply = await verdicts.ask(scope.place.row, modelName, request, call);
    // A verdict that another result paid for costs this one nothing, which is not the same as unknown.
    if (scope.spend.inputTokens === null && reply.usage) {
      scope.spend = { inputTokens: 0, outputTokens: 0, costUsd: model.price ? 0 : null };
    }
    return reply;
  }

  /** The same limits, deadlines and retries, for something that is not a provider's model. */
  callThrough(endpoint: Endpoint, request: ModelRequest, scope: CallScope): Promise<ModelReply> {
    const model = { name: endpoint.name, provider: endpoint.name, price: null } as ModelSpec;
    return new Call(
      this.services,
      { model, reach: () => this.providers.adopt(endpoint) },
      request,
      scope,
    ).make();
  }
}
