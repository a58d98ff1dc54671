import { Injectable } from '@nestjs/common';
import { type Gate, noVerdict } from '#core/comparisons/gate';
import { planned, type PlannedRun } from '#core/plans/run-plan';
import { hasEnded } from '#core/plans/run-status';
import { RunSummariser } from '#core/summaries/summariser';
import type { RunSummaries } from '#core/summaries/summary';
import { type Baseline, BaselineRepository } from '#storage/analysis/baseline.repository';
import { ResultScanner } from '#storage/analysis/result-scanner';
import type { RunOutcome } from '#storage/events/run-event.repository';
import { ResultRepository } from '#storage/results/result.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import { SummaryRepository } from '#storage/summaries/summary.repository';
import { RunComparer } from './run-comparer.ts';

type Ending = Pick<RunOutcome, 'status' | 'statusReason'>;

/** Works out what a run came to. What stores it must be called in a transaction that holds the run's lock. */
@Injectable()
export class RunOutcomes {
  constructor(
    private readonly scanner: ResultScanner,
    private readonly results: ResultRepository,
    private readonly stored: SummaryRepository,
    private readonly baselines: BaselineRepository,
    private readonly runs: RunRepository,
    private readonly comparer: RunComparer,
  ) {}

  /** From the results as they stand. */
  async summarise(runs: readonly PlannedRun[]): Promise<RunSummaries[]> {
    const distinct = new Map(runs.map((run) => [run.id, run]));
    const summarisers = new Map(runs.map((run) => [run.id, new RunSummariser(run)]));
    for await (const [{ id }, columns] of this.scanner.everything([...distinct.values()]))
      summarisers.get(id)?.add(columns);
    return runs.map(({ id }) => planned(summarisers.get(id)).summaries);
  }

  /** For a run whose every cell has a result. */
  async completed(run: RunRecord): Promise<RunOutcome> {
    const summaries = await this.summariesOf(run);
    if (summaries.overall.some(({ counted }) => counted > 0))
      return this.end(run, summaries, { status: 'COMPLETED', statusReason: null });
    const statusReason = `No result counts. The first failure: ${await this.results.firstError(run.id)}`;
    return this.end(run, summaries, { status: 'FAILED', statusReason });
  }

  cancelled(run: RunRecord): Promise<RunOutcome> {
    return this.of(run, { status: 'CANCELLED', statusReason: null });
  }

  /** For a run that stops for any other reason. A pause stores nothing and gets no verdict. */
  async of(run: RunRecord, ending: Ending): Promise<RunOutcome> {
    const summaries = await this.summariesOf(run);
    return hasEnded(ending.status)
      ? this.end(run, summaries, ending)
      : { ...ending, summaries: summaries.overall, gate: null };
  }

  /** Brings an ended run's summaries and verdict up to date with a change to its results. Its event stays as it was. */
  async revise(run: RunRecord): Promise<void> {
    if (!hasEnded(run.status)) return;
    const [earlier] = await this.stored.gates([run.id]);
    const gate = earlier ? await this.gate(run, { runId: earlier.baselineId, margin: earlier.margin }) : null;
    await this.stored.store(run, await this.summariesOf(run), gate);
  }

  private async summariesOf(run: RunRecord): Promise<RunSummaries> {
    return planned((await this.summarise([run]))[0]);
  }

  private async end(run: RunRecord, summaries: RunSummaries, ending: Ending): Promise<RunOutcome> {
    const [baseline] = await this.baselines.findMany([run.evaluationId]);
    const { id, seq, plan } = run;
    const gate = baseline ? await this.gate({ id, seq, plan, status: ending.status }, baseline) : null;
    await this.stored.store(run, summaries, gate);
    return { ...ending, summaries: summaries.overall, gate };
  }

  /** Null for the baseline itself and for the runs before it. */
  private async gate(
    run: Pick<RunRecord, 'id' | 'seq' | 'plan' | 'status'>,
    { runId, margin }: Baseline,
  ): Promise<Gate | null> {
    const baseline = await this.runs.find(runId);
    if (!baseline)
      return noVerdict(runId, margin, 'The baseline run was deleted. Name another with `setBaseline`.');
    if (baseline.seq >= run.seq) return null;
    const { regressions: _regressions, ...gate } = await this.comparer.compare(baseline, run, { margin });
    return gate;
  }
}
