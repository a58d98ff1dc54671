import { isDeepStrictEqual } from 'node:util';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import DataLoader from 'dataloader';
import { Ticker } from '#config/ticker';
import { found } from '#core/errors';
import { hasEnded } from '#core/plans/run-status';
import { Broadcasts } from '#queue/broadcasts';
import { ProgressRepository, type RunProgress } from '#storage/runs/progress.repository';
import { ChangeSignal } from '../graphql/change-signal.ts';

const POLL_MS = 300;

/** A run with more subscribers than this tells them its count less often, so that they do not slow it. */
const TOLD_A_POLL = 350;

interface Watched {
  signal: ChangeSignal;
  /** Null once the run is deleted. */
  latest: RunProgress | null;
  pollsUntold: number;
}

/** Follows runs for any number of subscribers, with one query a poll. */
@Injectable()
export class ProgressFeed implements OnModuleDestroy {
  private readonly watched = new Map<string, Watched>();
  /** Subscribers that arrive together share a query. */
  private readonly reader = new DataLoader((ids: readonly string[]) => this.progress.findMany(ids), {
    cache: false,
    batchScheduleFn: (read) => setImmediate(read),
  });
  private readonly ticker = new Ticker(
    'Reading progress',
    POLL_MS,
    () => this.poll(),
    () => this.watched.size > 0,
  );

  constructor(
    private readonly progress: ProgressRepository,
    broadcasts: Broadcasts,
  ) {
    broadcasts.on('run-stopped', () => this.ticker.wake());
  }

  async follow(runId: string): Promise<AsyncIterable<RunProgress>> {
    const present = found(await this.reader.load(runId), 'run', runId);
    const run = this.watched.get(runId) ?? { signal: new ChangeSignal(), latest: present, pollsUntold: 0 };
    this.watched.set(runId, run);
    this.ticker.resume();
    // What is on hand may be older than `present`, so only a later poll follows it.
    let seen = run.latest;
    let sent: RunProgress | undefined;
    return run.signal.stream(
      () => {
        if (!sent) return (sent = present);
        if (hasEnded(sent.status) || run.latest === null) return null;
        if (run.latest === seen) return undefined;
        seen = run.latest;
        return isDeepStrictEqual(seen, sent) ? undefined : (sent = seen);
      },
      () => run.signal.watcherCount > 0 || this.watched.delete(runId),
    );
  }

  onModuleDestroy(): Promise<void> {
    return this.ticker.stop();
  }

  private async poll(): Promise<void> {
    const runs = [...this.watched];
    if (runs.length === 0) return;
    const states = await this.progress.findMany(runs.map(([id]) => id));
    for (const [at, [, run]] of runs.entries()) {
      const state = states[at] ?? null;
      const canWait = state?.status === run.latest?.status;
      if (canWait && ++run.pollsUntold * TOLD_A_POLL < run.signal.watcherCount) continue;
      run.pollsUntold = 0;
      run.latest = state;
      run.signal.notify();
    }
  }
}
