import { Injectable } from '@nestjs/common';
import { hasEnded } from '#core/plans/run-status';
import type { RunSummaries } from '#core/summaries/summary';
import { BaselineRepository } from '#storage/analysis/baseline.repository';
import type { RunOutcome } from '#storage/events/run-event.repository';
import { ResultRepository } from '#storage/results/result.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import { SummaryRepository } from '#storage/summaries/summary.repository';
import { StoredGates } from './stored-gates.ts';
import { StoredSummaries } from './stored-summaries.ts';

type Ending = Pick<RunOutcome, 'status' | 'statusReason'>;

/** Works out what a run comes to as it stops, in a transaction that holds the run's lock. */
@Injectable()
export class RunOutcomes {
  constructor(
    private readonly results: ResultRepository,
    private readonly repository: SummaryRepository,
    private readonly baselines: BaselineRepository,
    private readonly summaries: StoredSummaries,
    private readonly gates: StoredGates,
  ) {}

  /** For a run whose every cell has a result. */
  async completed(run: RunRecord): Promise<RunOutcome> {
    const summaries = await this.summaries.of(run);
    if (summaries.overall.some(({ counted }) => counted > 0))
      return this.end(run, summaries, { status: 'COMPLETED', statusReason: null });
    const statusReason = `No result counts. The first failure: ${await this.results.firstError(run.id)}`;
    return this.end(run, summaries, { status: 'FAILED', statusReason });
  }

  /** For a run that stops for any other reason. A pause stores nothing and gets no verdict. */
  async of(run: RunRecord, ending: Ending): Promise<RunOutcome> {
    const summaries = await this.summaries.of(run);
    return hasEnded(ending.status)
      ? this.end(run, summaries, ending)
      : { ...ending, summaries: summaries.overall, gate: null };
  }

  private async end(run: RunRecord, summaries: RunSummaries, ending: Ending): Promise<RunOutcome> {
    await this.repository.storeSummaries(run, summaries);
    const [baseline] = await this.baselines.findMany([run.evaluationId]);
    const gate = await this.gates.decide({ ...run, ...ending }, baseline);
    return { ...ending, summaries: summaries.overall, gate };
  }
}
