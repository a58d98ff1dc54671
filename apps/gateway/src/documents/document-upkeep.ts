import { Injectable } from '@nestjs/common';
import { Ticker } from '#config/ticker';
import { DocumentSweeper } from '#storage/documents/document-sweeper';

const HOUR_MS = 3_600_000;

/** Sweeps at every start, and then hourly. */
@Injectable()
export class DocumentUpkeep {
  private readonly stopping = new AbortController();
  private readonly ticker = new Ticker('The document sweep', HOUR_MS, () =>
    this.sweeper.sweep(this.stopping.signal),
  );

  constructor(private readonly sweeper: DocumentSweeper) {}

  onApplicationBootstrap(): void {
    this.ticker.wake();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.ticker.stop();
  }
}
