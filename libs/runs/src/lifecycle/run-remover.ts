import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import { conflict } from '#core/errors';
import { isActive } from '#core/plans/run-status';
import { Database } from '#storage/database/database';
import { DatasetRepository } from '#storage/datasets/dataset.repository';
import { RunRepository } from '#storage/runs/run.repository';
import { StoredGates } from '../outcomes/stored-gates.ts';

/** Deletes runs, and whatever only they kept. Their events stay. */
@Injectable()
export class RunRemover {
  constructor(
    private readonly db: Database,
    private readonly runs: RunRepository,
    private readonly datasets: DatasetRepository,
    private readonly gates: StoredGates,
  ) {}

  async remove(runId: string): Promise<void> {
    await this.db.transaction(async () => {
      const run = await this.runs.lock(runId);
      if (isActive(run.status)) throw conflict(`The run is ${run.status}. Cancel it before deleting it.`);
      await this.gates.settleAgainst(run);
      await this.runs.delete(runId);
      await this.datasets.purgeDeleted();
    });
    log.info({ runId }, 'Run deleted');
  }

  /** Deletes one run that ended more than this many days ago, if there is one. Runners may call this at once. */
  removeOneExpired(days: number): Promise<boolean> {
    return this.db.transaction(async () => {
      const runId = await this.runs.lockExpired(days);
      if (runId) await this.remove(runId);
      return runId !== null;
    });
  }
}
