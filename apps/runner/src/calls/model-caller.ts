import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { CallError } from '#core/models/call-error';
import type { ModelReply, ModelRequest, Usage } from '#core/models/messages';
import type { ModelSpec } from '#core/models/model';
import { planned } from '#core/plans/run-plan';
import { addSpend } from '#core/results/result';
import { Presence } from '../presence/presence.ts';
import type { CallScope } from './call-scope.ts';
import type { Endpoint } from './endpoint.ts';
import { type LiveProvider, ProviderPool } from './provider-pool.ts';
import { retryDelayMs, stopsModel } from './retry-policy.ts';

function charge(scope: CallScope, usage: Usage | null | undefined): void {
  if (usage) scope.spend = addSpend(scope.spend, { ...usage, costUsd: null });
}

/** The one place for limits, deadlines and retries. Every call to a model goes through it. */
@Injectable()
export class ModelCaller {
  constructor(
    private readonly providers: ProviderPool,
    private readonly presence: Presence,
  ) {}

  /** Throws a CallError when it gives up, and the signal's reason when the scope is aborted. */
  call(modelName: string, request: ModelRequest, scope: CallScope): Promise<ModelReply> {
    const model = planned(scope.run.plan.models[modelName]);
    return this.persist(model, () => this.providers.get(model.provider), request, scope);
  }

  /** The same limits, deadlines and retries, for something that is not a provider's model. */
  callThrough(endpoint: Endpoint, request: ModelRequest, scope: CallScope): Promise<ModelReply> {
    const model = { name: endpoint.name } as ModelSpec;
    return this.persist(model, () => Promise.resolve(this.providers.adopt(endpoint)), request, scope);
  }

  private async persist(
    model: ModelSpec,
    reach: () => Promise<LiveProvider>,
    request: ModelRequest,
    scope: CallScope,
  ): Promise<ModelReply> {
    const { run, signal } = scope;
    const modelName = model.name;
    for (let retries = 0; ; retries++) {
      const provider = await reach();
      await provider.gate.enter({ runId: run.id, urgent: scope.purpose === 'verdict', signal });
      let delay: number | null;
      try {
        if (!this.presence.isSure) await this.presence.untilSure(signal);
        const stopped = run.stoppedModels.get(modelName);
        if (stopped) throw new CallError('model', stopped);
        return await this.attempt(provider, model, request, scope);
      } catch (error) {
        signal.throwIfAborted();
        if (!(error instanceof CallError)) throw error;
        charge(scope, error.details.usage);
        if (stopsModel(error)) run.stoppedModels.set(modelName, error.message);
        delay = retryDelayMs(error, retries, provider.limits.maxRetries);
        if (delay === null) throw error;
      } finally {
        provider.gate.leave();
      }
      await sleep(delay, undefined, { signal });
    }
  }

  /** How many calls this runner could have in flight to a model's provider. */
  async capacityFor({ provider }: ModelSpec): Promise<number> {
    return this.providers.get(provider).then(
      ({ gate }) => gate.capacity,
      () => 0,
    );
  }

  private async attempt(
    { client, limits }: LiveProvider,
    model: ModelSpec,
    request: ModelRequest,
    scope: CallScope,
  ): Promise<ModelReply> {
    scope.signal.throwIfAborted();
    const attempt = new AbortController();
    const abort = (): void => attempt.abort();
    const deadline = setTimeout(abort, limits.timeoutSeconds * 1000);
    scope.signal.addEventListener('abort', abort);
    const startedAt = performance.now();
    try {
      const reply = await client.generate(model, request, attempt.signal);
      scope.latencyMs += performance.now() - startedAt;
      charge(scope, reply.usage);
      return reply;
    } catch (error) {
      if (!attempt.signal.aborted) throw error;
      throw new CallError(
        'timeout',
        `No whole reply came within the deadline of ${limits.timeoutSeconds} s.`,
      );
    } finally {
      clearTimeout(deadline);
      scope.signal.removeEventListener('abort', abort);
    }
  }
}
