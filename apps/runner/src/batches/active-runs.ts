import { Injectable } from '@nestjs/common';
import { Sema } from 'async-sema';
import { LRUCache } from 'lru-cache';
import { RunRepository } from '#storage/runs/run.repository';
import type { Batch } from '#storage/work/batch.repository';
import type { ActiveRun } from '../calls/call-scope.ts';
import { ModelCaller } from '../calls/model-caller.ts';

/** Cells under way in a lane beyond those that could be in a call: enough to cover the wait for a write. */
const SPARE_CELLS = 128;

export interface WorkedRun extends ActiveRun {
  /** For each candidate, a permit for each cell under way. A slow judge or store holds back new answers by it. */
  lanes: Sema[];
}

@Injectable()
export class ActiveRuns {
  private readonly runs = new LRUCache<string, WorkedRun, string>({
    max: 1000,
    ttl: 10 * 60_000,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => this.load(context),
  });

  constructor(
    private readonly repository: RunRepository,
    private readonly caller: ModelCaller,
  ) {}

  of({ runId, attempt }: Batch): Promise<WorkedRun> {
    return this.runs.forceFetch(`${runId}#${attempt}`, { context: runId });
  }

  private async load(id: string): Promise<WorkedRun> {
    const { plan } = await this.repository.get(id);
    await this.repository.markRunning(id);
    const capacities = await Promise.all(
      Object.values(plan.models).map((model) => this.caller.capacityFor(model)),
    );
    const permits = 2 * Math.max(0, ...capacities) + SPARE_CELLS;
    return { id, plan, stoppedModels: new Map(), lanes: plan.candidates.map(() => new Sema(permits)) };
  }
}
