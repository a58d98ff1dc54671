import { Injectable } from '@nestjs/common';
import { type Gate, noVerdict } from '#core/comparisons/gate';
import { hasEnded } from '#core/plans/run-status';
import type { Baseline } from '#storage/analysis/baseline.repository';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import { SummaryRepository } from '#storage/summaries/summary.repository';
import { RunComparer } from './run-comparer.ts';

/** A baseline that is being resumed has no settled scores, so any end of it outdates a verdict from meanwhile. */
const settledRevision = (run: RunRecord | null | undefined): number =>
  run && hasEnded(run.status) ? run.revision : -1;

/** Ended runs' verdicts. One is worked out again at the first read after either of its runs' scores change. */
@Injectable()
export class StoredGates {
  constructor(
    private readonly repository: SummaryRepository,
    private readonly runs: RunRepository,
    private readonly comparer: RunComparer,
  ) {}

  readonly ofMany = async (runs: readonly RunRecord[]): Promise<(Gate | null)[]> => {
    const ended = new Map(runs.filter(({ status }) => hasEnded(status)).map((run) => [run.id, run]));
    const stored = await this.repository.gates([...ended.keys()]);
    const baselines = await this.runs.findMany(stored.map(({ gate }) => gate.baselineId));
    const gates = new Map<string, Gate | null>();
    for (const [at, { runId, gate, revision, baselineRevision }] of stored.entries()) {
      const run = ended.get(runId);
      const isOutdated =
        run && (run.revision > revision || settledRevision(baselines[at]) > baselineRevision);
      gates.set(
        runId,
        isOutdated ? await this.decide(run, { runId: gate.baselineId, margin: gate.margin }) : gate,
      );
    }
    return runs.map(({ id }) => gates.get(id) ?? null);
  };

  /** Brings the verdicts against a run up to date, which cannot be done once it is deleted. */
  async settleAgainst(baseline: RunRecord): Promise<void> {
    const runs = await this.runs.findMany(await this.repository.outdatedAgainst(baseline));
    await this.ofMany(runs.filter((run) => run !== null));
  }

  /** Works out and stores the verdict of a run whose summaries are stored. */
  async decide(run: RunRecord, against: Baseline | null | undefined): Promise<Gate | null> {
    const baseline = against ? await this.runs.find(against.runId) : null;
    const gate = against ? await this.verdict(run, baseline, against) : null;
    await this.repository.storeGate(run, gate, settledRevision(baseline));
    return gate;
  }

  /** Null for the baseline itself and for the runs before it. */
  private async verdict(
    run: RunRecord,
    baseline: RunRecord | null,
    { runId, margin }: Baseline,
  ): Promise<Gate | null> {
    if (!baseline)
      return noVerdict(runId, margin, 'The baseline run was deleted. Name another with `setBaseline`.');
    if (baseline.seq >= run.seq) return null;
    const { regressions: _regressions, ...gate } = await this.comparer.compare(baseline, run, { margin });
    return gate;
  }
}
