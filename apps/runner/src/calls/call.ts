import { setTimeout as sleep } from 'node:timers/promises';
import { watchCall } from '#config/telemetry/calls';
import { likelyInputTokens } from '#core/costs/tokens';
import { CallError } from '#core/models/call-error';
import type { ModelReply, ModelRequest, Usage } from '#core/models/messages';
import type { ModelSpec } from '#core/models/model';
import { costOf, mostCostOf } from '#core/models/price';
import type { Slot } from '../limits/provider-gate.ts';
import type { Presence } from '../presence/presence.ts';
import { ActiveRun } from './active-run.ts';
import { BudgetedCall } from './budgeted-call.ts';
import type { CallScope } from './call-scope.ts';
import type { Deadlines } from './deadlines.ts';
import type { ModelHealth } from './model-health.ts';
import type { LiveProvider } from './provider-pool.ts';
import { mayPass, stopsModel, Tries } from './retry-policy.ts';
import type { RunLedger } from './run-ledger.ts';

export interface CallServices {
  presence: Presence;
  deadlines: Deadlines;
  ledger: RunLedger;
}

export interface Target {
  model: ModelSpec;
  /** The provider as it is now, so that a mended key or a changed limit reaches the next try. */
  reach(): LiveProvider | Promise<LiveProvider>;
}

/** Leave to make one attempt. */
interface Pass {
  provider: LiveProvider;
  slot: Slot;
  model: ModelSpec;
}

/** The default number of retries, which gets the full patience with an outage. */
const USUAL_RETRIES = 6;

const OUTAGE_RETRY_MS = 3000;

/** One request to one model, from its first wait to its last try. */
export class Call {
  private readonly health: ModelHealth;
  private readonly budgeted: BudgetedCall | undefined;
  private readonly tries = new Tries();

  constructor(
    private readonly services: CallServices,
    private readonly target: Target,
    private readonly request: ModelRequest,
    private readonly scope: CallScope,
  ) {
    const { model } = target;
    const { budget } = scope.run;
    this.health = scope.run.healthOf(ActiveRun.roleOf(model.name, scope.purpose));
    this.health.provider = model.provider;
    if (budget && model.price && mostCostOf(model.price, 1, 1) > 0) {
      this.budgeted = new BudgetedCall(budget, model, model.price, request, this.health.mostTokens);
    }
  }

  async make(): Promise<ModelReply> {
    for (;;) {
      const pass = await this.admission();
      const outcome = await this.attempt(pass);
      if (typeof outcome === 'number') await sleep(outcome, undefined, { signal: this.scope.halt });
      else if (!this.budgeted || outcome === this.budgeted.cutOff || this.budgeted.accepts(outcome))
        return outcome;
    }
  }

  /** Waits for the model, the provider's limits and the budget. It holds a slot through none of the long waits. */
  private async admission(): Promise<Pass> {
    const { health, budgeted, scope, tries } = this;
    const signal = scope.isUnderWay && tries.failures === 0 ? scope.signal : scope.halt;
    for (;;) {
      const probes = (health.isDown || health.isHeld) && (await health.turn(scope.halt));
      if (health.stopped) throw new CallError('model', health.stopped);
      const provider = await this.reach();
      const { gate, limits } = provider;
      scope.run.gates.add(gate);
      const slot = await gate.enter({
        runId: scope.run.id,
        urgent: scope.purpose === 'verdict' || scope.isUnderWay || tries.failures > 0,
        inputTokens: limits.tokensPerMinute === null ? 0 : likelyInputTokens(this.request),
        signal,
      });
      let model: ModelSpec | null | undefined;
      try {
        if (!this.services.presence.isSure) await this.services.presence.untilSure(signal);
        signal.throwIfAborted();
        if (health.stopped || health.isHeld || (health.isDown && !probes)) continue;
        model = budgeted ? await budgeted.reserve() : this.target.model;
        if (model) return { provider, slot, model };
      } finally {
        if (!model) gate.turnBack(slot);
      }
      await budgeted?.budget.change(scope.halt);
    }
  }

  private async reach(): Promise<LiveProvider> {
    try {
      return await this.target.reach();
    } catch (error) {
      if (error instanceof CallError) this.services.ledger.stop(this.scope, this.health, error.message);
      throw error;
    }
  }

  /** The reply, or how long to wait before trying again. The slot is left last, so the next call knows the outcome. */
  private async attempt(pass: Pass): Promise<ModelReply | number> {
    const { provider, slot, model } = pass;
    const { health, scope, tries } = this;
    const { deadlines, ledger } = this.services;
    const facts = {
      provider: model.provider,
      model: model.name,
      purpose: scope.purpose,
      runId: scope.run.id,
    };
    const report = watchCall({ ...facts, retries: tries.failures });
    const startedAt = performance.now();
    let usage: Usage | null | undefined;
    const account = (outcome: string, mayBeBilled: boolean): number | null => {
      const costUsd = usage || outcome === 'ok' ? costOf(model.price, usage) : null;
      ledger.charge(scope, usage, costUsd);
      this.budgeted?.release(costUsd ?? (mayBeBilled ? null : 0), usage);
      report(outcome, usage, costUsd);
      return costUsd;
    };
    const tokens = (): number | null => (usage ? usage.inputTokens + usage.outputTokens : null);

    let reply: ModelReply;
    try {
      const deadlineMs = (): number => this.deadlineMs(provider);
      reply = await deadlines.within(scope.signal, deadlineMs, (signal) =>
        provider.client.generate(model, this.request, signal),
      );
    } catch (error) {
      const failure = error instanceof CallError && !scope.signal.aborted ? error : undefined;
      usage = failure?.details.usage;
      const mayBeBilled = !failure || failure.kind === 'timeout' || failure.details.mayBeBilled === true;
      account(failure?.kind ?? 'aborted', mayBeBilled);
      try {
        scope.signal.throwIfAborted();
        if (!failure) throw error;
        return this.afterFailure(failure, pass, performance.now() - startedAt);
      } finally {
        provider.gate.leave(slot, tokens() ?? (mayBeBilled ? null : 0));
      }
    }
    usage = reply.usage;
    if (account('ok', true) === null && model.price) ledger.markCostUnknown(scope.run);
    const latencyMs = performance.now() - startedAt;
    scope.latencyMs += latencyMs;
    scope.isUnderWay = true;
    health.succeeded(startedAt, latencyMs);
    health.isFlaky ||= tries.own.transient > 0;
    provider.gate.leave(slot, tokens(), startedAt);
    return reply;
  }

  /** Too few of its model's calls may be here to show an outage that another model, or another runner, has met. */
  private get isInWiderOutage(): boolean {
    const { health, scope, tries } = this;
    const down = [...scope.run.downHere, ...scope.run.downElsewhere];
    return down.includes(health.provider) && !health.hasWorkedSince(tries.firstFailedAt);
  }

  private deadlineMs({ limits, hasStatedDeadline }: LiveProvider): number {
    const hungAfterMs = hasStatedDeadline
      ? Infinity
      : this.health.hungAfterMs() * 2 ** this.tries.own.timeout;
    return Math.min(
      limits.timeoutSeconds * 1000,
      hungAfterMs,
      this.scope.mostLatencyMs - this.scope.latencyMs,
    );
  }

  /** Gives the wait before the next try, or a reply that will have to do. Throws to give up. */
  private afterFailure(error: CallError, { provider, slot }: Pass, tookMs: number): ModelReply | number {
    const { health, budgeted, scope, tries } = this;
    const { maxRetries } = provider.limits;
    if (error.kind === 'timeout' && scope.latencyMs + tookMs >= scope.mostLatencyMs) {
      scope.latencyMs += tookMs;
      throw error;
    }
    // A cap that Assay chose may be what was refused.
    if (!mayPass(error) && budgeted?.cutOff) return budgeted.cutOff;
    if (!mayPass(error) && budgeted?.isSqueezed && error.kind === 'item') {
      budgeted.budget.exhaust();
      return 0;
    }
    if (stopsModel(error)) this.services.ledger.stop(scope, health, error.message);
    if (health.stopped && (stopsModel(error) || mayPass(error))) throw new CallError('model', health.stopped);
    if (!mayPass(error) || (maxRetries === 0 && error.kind !== 'rate-limit')) throw error;

    const { retryAfterMs = 0 } = error.details;
    if (error.kind === 'rate-limit') {
      const { pace } = provider.gate;
      if (pace.holdsFor(retryAfterMs, performance.now())) health.hold(retryAfterMs);
      // A model that refuses everything must not slow the provider's others.
      if (!health.isDown) pace.refused(slot.ticket, performance.now(), retryAfterMs > 0);
    }
    tries.record();
    const fault = health.failed(
      scope.place.row,
      tries.firstFailedAt,
      error,
      Math.min(1, maxRetries / USUAL_RETRIES),
    );
    if (fault === 'outage') return retryAfterMs;
    if (fault === 'own' && this.isInWiderOutage) return retryAfterMs + OUTAGE_RETRY_MS;
    if (fault === 'model') this.services.ledger.stop(scope, health, `It kept failing. ${error.message}`);
    const delayMs =
      fault === 'own' ? tries.blame(error, tookMs, maxRetries * (health.isFlaky ? 2 : 1)) : null;
    if (delayMs === null) throw error;
    return delayMs;
  }
}
