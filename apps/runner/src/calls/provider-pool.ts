import { Injectable } from '@nestjs/common';
import { Settings } from '#config/settings';
import { AssayError, quoted } from '#core/errors';
import { CallError } from '#core/models/call-error';
import { limitsOf, type ProviderConnection } from '#core/models/provider';
import { connect } from '#providers/adapters';
import type { ModelClient } from '#providers/model-client';
import { Broadcasts } from '#queue/broadcasts';
import { SharedSlots } from '#queue/shared-slots';
import { ProviderRepository } from '#storage/providers/provider.repository';
import { patiently } from '../patiently.ts';
import { Presence } from '../presence/presence.ts';
import type { Endpoint } from './endpoint.ts';
import { ProviderGate } from './provider-gate.ts';

export interface LiveProvider {
  client: ModelClient;
  gate: ProviderGate;
  limits: ReturnType<typeof limitsOf>;
}

/** A lost broadcast delays a change of key or limit by no more than this. */
const REFRESH_MS = 5000;

/** Providers as they are now. A plan holds only their names, so a mended key reaches a run in progress. */
@Injectable()
export class ProviderPool {
  private readonly loaded = new Map<string, { at: number; provider: Promise<LiveProvider> }>();
  private readonly gates = new Map<string, ProviderGate>();

  constructor(
    private readonly settings: Settings,
    private readonly providers: ProviderRepository,
    private readonly slots: SharedSlots,
    private readonly presence: Presence,
    broadcasts: Broadcasts,
  ) {
    broadcasts.on('providers-changed', () => this.loaded.clear());
  }

  get(name: string): Promise<LiveProvider> {
    const known = this.loaded.get(name);
    if (known && performance.now() - known.at < REFRESH_MS) return known.provider;
    const provider = this.load(name);
    this.loaded.set(name, { at: performance.now(), provider });
    return provider;
  }

  private async load(name: string): Promise<LiveProvider> {
    const connection = await this.connectionTo(name);
    const limits = limitsOf(connection);
    return { client: await connect(connection), gate: this.gateOf(name, limits), limits };
  }

  adopt({ name, client, limits: given }: Endpoint): LiveProvider {
    const limits = limitsOf({ kind: 'OPENAI_COMPATIBLE', ...given } as ProviderConnection);
    return {
      client: { generate: (_model, request, signal) => client.generate(request, signal) },
      gate: this.gateOf(`/${name}`, limits),
      limits,
    };
  }

  private gateOf(name: string, limits: LiveProvider['limits']): ProviderGate {
    const gate =
      this.gates.get(name) ??
      new ProviderGate(limits.maxConcurrency, this.settings.env.ASSAY_RUNNER_CONCURRENCY, (request) =>
        this.slots.share(name, { ...request, runnerId: this.presence.id }),
      );
    gate.limit = limits.maxConcurrency;
    this.gates.set(name, gate);
    return gate;
  }

  private async connectionTo(name: string): Promise<ProviderConnection> {
    const connection = await patiently(() => this.providers.connection(name)).catch((error: unknown) => {
      throw error instanceof AssayError ? new CallError('model', error.message) : error;
    });
    if (!connection) throw new CallError('model', `The provider ${quoted(name)} has been deleted.`);
    return connection;
  }
}
