import { isDeepStrictEqual } from 'node:util';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Ticker } from '#config/ticker';
import { found } from '#core/errors';
import { hasEnded } from '#core/plans/run-status';
import { Broadcasts } from '#queue/broadcasts';
import { ProgressRepository, type RunProgress } from '#storage/runs/progress.repository';
import { ChangeSignal } from '../graphql/change-signal.ts';

const POLL_MS = 300;

interface Watched {
  signal: ChangeSignal;
  /** Null once the run is deleted. */
  latest: RunProgress | null;
}

/** Follows runs for any number of subscribers, with one query a poll. */
@Injectable()
export class ProgressFeed implements OnModuleDestroy {
  private readonly watched = new Map<string, Watched>();
  private readonly ticker = new Ticker('Reading progress', POLL_MS, () => this.poll());

  constructor(
    private readonly progress: ProgressRepository,
    broadcasts: Broadcasts,
  ) {
    broadcasts.on('run-stopped', () => this.ticker.wake());
    this.ticker.wake();
  }

  async follow(runId: string): Promise<AsyncIterable<RunProgress>> {
    const present = found(await this.progress.find(runId), 'run', runId);
    const run = this.watched.get(runId) ?? { signal: new ChangeSignal(), latest: present };
    this.watched.set(runId, run);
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
      () => run.signal.isWatched || this.watched.delete(runId),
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
      run.latest = states[at] ?? null;
      run.signal.notify();
    }
  }
}
