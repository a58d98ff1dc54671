import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { runSettings } from '#config/run-settings';
import { Ticker } from '#config/ticker';
import { RunRemover } from '#runs/lifecycle/run-remover';

const INTERVAL_MS = 60 * 60_000;

/** Deletes old runs, where an admin has opted in. */
@Injectable()
export class Retention implements OnModuleInit, OnModuleDestroy {
  private ticker: Ticker | undefined;

  constructor(private readonly remover: RunRemover) {}

  onModuleInit(): void {
    const days = runSettings().ASSAY_RUN_RETENTION_DAYS;
    if (days === undefined) return;
    this.ticker = new Ticker('Deleting old runs', INTERVAL_MS, async () => {
      if (await this.remover.removeOneExpired(days)) this.ticker?.wake();
    });
    this.ticker.wake();
  }

  async onModuleDestroy(): Promise<void> {
    await this.ticker?.stop();
  }
}
