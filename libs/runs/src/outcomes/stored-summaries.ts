import { Injectable } from '@nestjs/common';
import { planned, type PlannedRun } from '#core/plans/run-plan';
import { hasEnded } from '#core/plans/run-status';
import { RunSummariser } from '#core/summaries/summariser';
import type { RunSummaries } from '#core/summaries/summary';
import { ResultScanner } from '#storage/analysis/result-scanner';
import type { RunRecord } from '#storage/runs/run.entity';
import { SummaryRepository } from '#storage/summaries/summary.repository';

/** Runs' summaries. An ended run's are stored, and worked out again at the first read after its scores change. */
@Injectable()
export class StoredSummaries {
  constructor(
    private readonly scanner: ResultScanner,
    private readonly repository: SummaryRepository,
  ) {}

  readonly ofMany = async (runs: readonly RunRecord[]): Promise<RunSummaries[]> => {
    const stored = await this.repository.summaries(runs.filter(({ status }) => hasEnded(status)));
    const lacking = new Map(runs.filter(({ id }) => !stored.has(id)).map((run) => [run.id, run]));
    const fresh = await this.workOut([...lacking.values()]);
    for (const run of lacking.values()) {
      if (hasEnded(run.status)) await this.repository.storeSummaries(run, planned(fresh.get(run.id)));
    }
    return runs.map(({ id }) => planned(stored.get(id) ?? fresh.get(id)));
  };

  async of(run: RunRecord): Promise<RunSummaries> {
    return planned((await this.ofMany([run]))[0]);
  }

  private async workOut(runs: readonly PlannedRun[]): Promise<Map<string, RunSummaries>> {
    const summarisers = new Map(runs.map((run) => [run.id, new RunSummariser(run)]));
    for await (const [{ id }, columns] of this.scanner.everything(runs)) summarisers.get(id)?.add(columns);
    return new Map(summarisers.entries().map(([id, { summaries }]) => [id, summaries]));
  }
}
