import { Injectable } from '@nestjs/common';
import { type Summary, summarise } from '#core/summaries/summary';
import type { RunOutcome } from '#storage/events/run-event.repository';
import { ResultRepository } from '#storage/results/result.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import { TotalsRepository } from '#storage/summaries/totals.repository';

/** Works out and stores what a run came to, within the transaction that ends it. */
@Injectable()
export class RunOutcomes {
  constructor(
    private readonly totals: TotalsRepository,
    private readonly results: ResultRepository,
  ) {}

  async completed(run: RunRecord): Promise<RunOutcome> {
    const summaries = await this.freeze(run);
    if (summaries.some(({ counted }) => counted > 0))
      return { status: 'COMPLETED', statusReason: null, summaries };
    const statusReason = `No result counts. The first failure: ${await this.results.firstError(run.id)}`;
    return { status: 'FAILED', statusReason, summaries };
  }

  async cancelled(run: RunRecord): Promise<RunOutcome> {
    return { status: 'CANCELLED', statusReason: null, summaries: await this.freeze(run) };
  }

  private async freeze(run: RunRecord): Promise<Summary[]> {
    const totals = await this.totals.compute(run);
    await this.totals.store(run.id, totals);
    return summarise(run, totals);
  }
}
