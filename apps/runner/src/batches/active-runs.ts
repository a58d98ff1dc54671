import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { formatUsd } from '#core/costs/budget';
import { modelsOf } from '#core/scorers/scorers';
import { RunFinisher } from '#runs/lifecycle/run-finisher';
import type { RunRecord } from '#storage/runs/run.entity';
import { RunRepository } from '#storage/runs/run.repository';
import { SpendRepository } from '#storage/runs/spend.repository';
import { StopRepository } from '#storage/runs/stop.repository';
import type { Batch } from '#storage/work/batch.repository';
import type { Waits } from '#storage/work/runner.repository';
import { ActiveRun } from '../calls/active-run.ts';
import { ProviderPool } from '../calls/provider-pool.ts';
import { RunBudget } from '../limits/run-budget.ts';
import { patiently } from '../patiently.ts';
import { Presence } from '../presence/presence.ts';
import { LaneWindows } from './lane-windows.ts';

export interface WorkedRun {
  run: ActiveRun;
  lanes: LaneWindows;
  /** The earlier run whose answers it takes. */
  source: RunRecord | null;
}

/** How long a run is remembered after its last batch was seen here. */
const KEPT_MS = 30_000;

const keyOf = ({ runId, resumes }: Pick<Batch, 'runId' | 'resumes'>): string => `${runId}#${resumes}`;

/** The runs that this runner has work from. */
@Injectable()
export class ActiveRuns {
  private readonly runs = new LRUCache<string, WorkedRun, Batch>({
    max: 10_000,
    ttl: KEPT_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => this.load(context),
  });

  constructor(
    private readonly repository: RunRepository,
    private readonly spend: SpendRepository,
    private readonly stops: StopRepository,
    private readonly finisher: RunFinisher,
    private readonly providers: ProviderPool,
    private readonly presence: Presence,
  ) {}

  of(batch: Batch): Promise<WorkedRun> {
    return this.runs.forceFetch(keyOf(batch), { context: batch });
  }

  waits(batches: readonly Batch[]): Waits {
    return Object.fromEntries(
      this.behind(batches).flatMap(({ run: { id, waitReason: reason, downHere: down } }) =>
        reason ? [[id, { reason, down }]] : [],
      ),
    );
  }

  /** Takes in the outages that other runners have met, and the models that they have stopped. */
  async learn(batches: readonly Batch[], others: readonly Waits[]): Promise<void> {
    if (batches.length === 0) return;
    for (const { run, lanes } of this.behind(batches)) {
      run.downElsewhere = others.flatMap((waits) => waits[run.id]?.down ?? []);
      lanes.review();
    }
    for (const stop of await this.stops.of([...new Set(batches.map(({ runId }) => runId))])) {
      this.runs.peek(keyOf(stop))?.run.healthOf(stop.role).stop(stop.reason);
    }
  }

  async settleBudgets(): Promise<void> {
    await Promise.all([...this.runs.values()].flatMap(({ run }) => run.budget?.settle() ?? []));
  }

  /** Asking keeps these runs remembered. */
  private behind(batches: readonly Batch[]): WorkedRun[] {
    return [...new Set(batches.flatMap((batch) => this.runs.get(keyOf(batch)) ?? []))];
  }

  private async load({ runId, resumes }: Batch): Promise<WorkedRun> {
    const [record, stops, answering] = await Promise.all([
      this.repository.get(runId),
      this.stops.of([runId]),
      this.repository.answeringCandidates(runId),
      this.repository.markRunning(runId),
    ]);
    const { plan, reusesRunId } = record;
    const run = new ActiveRun(runId, plan, resumes, this.budgetOf(record, resumes));
    for (const { role, reason } of stops) run.healthOf(role).stop(reason);
    for (const { candidate, scored } of answering) {
      const roles = (scored ? plan.scorers.flatMap(modelsOf) : []).map((judge) =>
        ActiveRun.roleOf(judge, 'verdict'),
      );
      roles.push(ActiveRun.roleOf(plan.candidates[candidate]?.model ?? '', 'answer'));
      for (const role of roles) run.healthOf(role).hasWorked = true;
    }
    // A provider that cannot be reached stops its models at their first call.
    const providers = await Promise.allSettled(
      Object.values(plan.models).map(({ provider }) => this.providers.get(provider)),
    );
    for (const provider of providers) if (provider.status === 'fulfilled') run.gates.add(provider.value.gate);
    return {
      run,
      lanes: new LaneWindows(run),
      source: reusesRunId === null ? null : await this.repository.find(reusesRunId),
    };
  }

  private budgetOf({ id, budgetUsd }: RunRecord, resumes: number): RunBudget | null {
    if (budgetUsd === null) return null;
    const holder = { id: randomUUID(), runnerId: this.presence.id };
    const reason = `The next call could take it over its budget of ${formatUsd(budgetUsd)}. \`resumeRun\` with a larger \`budgetUsd\` continues it.`;
    return new RunBudget({
      lease: (request) => patiently(() => this.spend.lease(id, holder, request)),
      exhausted: () => this.finisher.pauseFor(id, resumes, reason),
    });
  }
}
