import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Ticker } from '#config/ticker';
import { badInput } from '#core/errors';
import { Broadcasts } from '#queue/broadcasts';
import { type RunEvent, RunEventRepository } from '#storage/events/run-event.repository';
import { ChangeSignal } from '../graphql/change-signal.ts';

const POLL_MS = 1000;
const PAGE = 50;

/** Follows the event log in PostgreSQL. Each subscriber is only a cursor into it, so none can miss an event. */
@Injectable()
export class EventFeed implements OnModuleDestroy {
  private readonly signal = new ChangeSignal();
  private latest = 0;

  /** Subscribers at the same cursor share one read. */
  private readonly pages = new LRUCache<number, RunEvent[]>({
    max: 20,
    ignoreFetchAbort: true,
    fetchMethod: (after) => this.events.after(after, PAGE),
  });

  private readonly ticker = new Ticker(
    'Reading events',
    POLL_MS,
    async () => {
      if (this.signal.watcherCount === 0) return;
      this.latest = await this.events.latestSeq();
      this.signal.notify();
    },
    () => this.signal.watcherCount > 0,
  );

  constructor(
    private readonly events: RunEventRepository,
    broadcasts: Broadcasts,
  ) {
    broadcasts.on('run-stopped', () => this.ticker.wake());
  }

  /** Every event after the cursor, or from now on. */
  async follow(after: number | null, evaluationId: string | null): Promise<AsyncIterable<RunEvent>> {
    const latest = await this.events.latestSeq();
    if (after !== null && after > latest)
      throw badInput(`The cursor ${after} is past the log's end, which is ${latest}.`);
    this.latest = Math.max(this.latest, latest);
    let cursor = after ?? latest;
    let unsent: RunEvent[] = [];
    this.ticker.resume();
    return this.signal.stream(async () => {
      while (unsent.length === 0 && cursor < this.latest) {
        // If PostgreSQL is down, the subscription stays, and reads on at the next change.
        const page = await this.pages.forceFetch(cursor).catch(() => []);
        if (page.length === 0) return undefined;
        cursor = page.at(-1)?.seq ?? cursor;
        unsent = page.filter((event) => event.evaluationId === (evaluationId ?? event.evaluationId));
      }
      return unsent.shift();
    });
  }

  onModuleDestroy(): Promise<void> {
    return this.ticker.stop();
  }
}
