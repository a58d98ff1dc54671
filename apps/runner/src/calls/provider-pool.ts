import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { log } from '#config/log';
import { Settings } from '#config/settings';
import { AssayError, quoted } from '#core/errors';
import { CallError } from '#core/models/call-error';
import { type LimitsInForce, limitsOf, type ProviderConnection } from '#core/models/provider';
import { connect, loadAdapter } from '#providers/adapters';
import type { ModelClient } from '#providers/model-client';
import { Broadcasts } from '#queue/broadcasts';
import { SharedLimits } from '#queue/shared-limits';
import { ProviderRepository } from '#storage/providers/provider.repository';
import { ProviderGate } from '../limits/provider-gate.ts';
import { patiently } from '../patiently.ts';
import { Presence } from '../presence/presence.ts';
import type { Endpoint } from './endpoint.ts';

export interface LiveProvider {
  client: Pick<ModelClient, 'generate'>;
  gate: ProviderGate;
  limits: LimitsInForce;
  hasStatedDeadline: boolean;
}

/** A lost broadcast delays a change of key or limit by no more than this. */
const REFRESH_MS = 5000;

/** Providers as they are now. A plan holds only their names, so a mended key reaches a run in progress. */
@Injectable()
export class ProviderPool implements OnApplicationBootstrap {
  private readonly loaded = new Map<string, { at: number; provider: Promise<LiveProvider> }>();
  private readonly gates = new Map<string, ProviderGate>();

  constructor(
    private readonly settings: Settings,
    private readonly providers: ProviderRepository,
    private readonly limits: SharedLimits,
    private readonly presence: Presence,
    broadcasts: Broadcasts,
  ) {
    broadcasts.on('providers-changed', () => {
      this.loaded.clear();
      void this.prepare();
    });
  }

  onApplicationBootstrap(): Promise<void> {
    return this.prepare();
  }

  get(name: string): Promise<LiveProvider> {
    const known = this.loaded.get(name);
    if (known && performance.now() - known.at < REFRESH_MS) return known.provider;
    const provider = this.load(name);
    this.loaded.set(name, { at: performance.now(), provider });
    return provider;
  }

  adopt({ name, client, limits: stated }: Endpoint): LiveProvider {
    const limits = limitsOf({ kind: 'OPENAI_COMPATIBLE', ...stated });
    // No provider's name has a slash, so the two cannot meet.
    const gate = this.gateOf(`/${name}`, name);
    gate.configure(limits, false);
    return {
      client: { generate: (_model, request, signal) => client.generate(request, signal) },
      gate,
      limits,
      hasStatedDeadline: typeof stated.timeoutSeconds === 'number',
    };
  }

  /** An SDK takes longer to load than a small run takes, so those in use are loaded before any run. */
  private async prepare(): Promise<void> {
    try {
      await Promise.all((await this.providers.all()).map(({ kind }) => loadAdapter(kind)));
    } catch (err) {
      log.warn({ err }, 'The providers could not be prepared');
    }
  }

  private async load(name: string): Promise<LiveProvider> {
    const connection = await this.connectionTo(name);
    const limits = limitsOf(connection);
    const gate = this.gateOf(name, name);
    gate.configure(limits, connection.maxConcurrency === null && connection.kind !== 'TESSERACT');
    return {
      client: await connect(connection),
      gate,
      limits,
      hasStatedDeadline: connection.timeoutSeconds !== null,
    };
  }

  private gateOf(key: string, name: string): ProviderGate {
    const gate =
      this.gates.get(key) ??
      new ProviderGate(name, this.settings.env.ASSAY_RUNNER_CONCURRENCY, (request) =>
        this.limits.share(key, this.presence.id, request),
      );
    this.gates.set(key, gate);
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
