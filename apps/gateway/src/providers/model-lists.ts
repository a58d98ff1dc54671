import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { found, messageOf } from '#core/errors';
import { isModelId } from '#core/models/model';
import { Broadcasts } from '#queue/broadcasts';
import { ProviderRepository } from '#storage/providers/provider.repository';

const TEST_DEADLINE_MS = 10_000;
/** A model picker waits no longer for a silent provider. Its list is kept if it comes later. */
const PICKER_WAIT_MS = 3000;
const KEEP_LIST_MS = 5 * 60_000;
const KEEP_FAILURE_MS = 30_000;

export interface ModelList {
  /** As `<provider>/<model>`. */
  names: string[];
  error: string | null;
}

/** What providers say that they host. This is all that the gateway ever asks of one. */
@Injectable()
export class ModelLists {
  private readonly recent = new LRUCache<string, { names: Promise<string[]> }>({
    max: 1000,
    ttl: KEEP_LIST_MS,
  });

  constructor(
    private readonly providers: ProviderRepository,
    broadcasts: Broadcasts,
  ) {
    broadcasts.on('providers-changed', () => this.forget());
  }

  forget(): void {
    this.recent.clear();
  }

  /** A recent list, or none where the provider gives none in time. */
  recentNames(provider: string): Promise<string[]> {
    let kept = this.recent.get(provider);
    if (!kept) {
      const names = this.ask(provider).then((list) => list.names);
      kept = { names: Promise.race([names, sleep(PICKER_WAIT_MS, [], { ref: false })]) };
      this.recent.set(provider, kept);
    }
    return kept.names;
  }

  async ask(provider: string): Promise<ModelList> {
    const list = await this.fetch(provider);
    const ttl = list.error === null ? KEEP_LIST_MS : KEEP_FAILURE_MS;
    this.recent.set(provider, { names: Promise.resolve(list.names) }, { ttl });
    return list;
  }

  private async fetch(provider: string): Promise<ModelList> {
    const deadline = AbortSignal.timeout(TEST_DEADLINE_MS);
    try {
      const { connect } = await import('#providers/adapters');
      const client = await connect(found(await this.providers.connection(provider), 'provider', provider));
      const ids = (await client.listModels(deadline)).filter(isModelId);
      return { names: [...new Set(ids)].toSorted().map((id) => `${provider}/${id}`), error: null };
    } catch (error) {
      const silence = `No reply came within ${TEST_DEADLINE_MS / 1000} s.`;
      return { names: [], error: deadline.aborted ? silence : messageOf(error) };
    }
  }
}
