import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import { cellNumber, laneAddress } from '#core/plans/cells';
import { planned } from '#core/plans/run-plan';
import { failed } from '#core/results/result';
import { RunFeeder } from '#runs/lifecycle/run-feeder';
import { RunFinisher } from '#runs/lifecycle/run-finisher';
import { RunEntries } from '#runs/planning/run-entries';
import { ResultWriteRepository } from '#storage/results/result-write.repository';
import { type Batch, BatchRepository } from '#storage/work/batch.repository';
import { patiently } from '../patiently.ts';
import { ActiveRuns, type WorkedRun } from './active-runs.ts';
import { type CellTask, CellWorker } from './cell-worker.ts';
import { ResultWriter } from './result-writer.ts';

/** A batch that has brought down this many runners is not tried again. */
const MOST_TAKES = 8;

/** Works through one batch. Its cells run independently, so a slow one holds only its own slot. */
@Injectable()
export class BatchWorker {
  constructor(
    private readonly runs: ActiveRuns,
    private readonly entries: RunEntries,
    private readonly results: ResultWriteRepository,
    private readonly batches: BatchRepository,
    private readonly cells: CellWorker,
    private readonly writer: ResultWriter,
    private readonly feeder: RunFeeder,
    private readonly finisher: RunFinisher,
  ) {}

  async work(batch: Batch, signal: AbortSignal): Promise<void> {
    const run = await patiently(() => this.runs.of(batch), signal);
    const tasks = await patiently(() => this.unfinished(run, batch), signal);
    const lane = planned(run.lanes[batch.candidate]);
    const underWay: Promise<void>[] = [];
    for (const task of tasks) {
      await lane.acquire();
      const work =
        batch.takes > MOST_TAKES
          ? this.giveUp(run, task, `Runners stopped ${MOST_TAKES} times while working on this result.`)
          : this.attempt(run, task, signal);
      underWay.push(work.finally(() => lane.release()));
    }
    const settled = Promise.allSettled(underWay);
    await this.makeRoom(batch).catch((err: unknown) => log.warn({ err, runId: run.id }, 'Feeding failed'));

    const failure = (await settled).find((outcome) => outcome.status === 'rejected');
    if (failure) throw failure.reason;
    await patiently(() => this.batches.close(batch.id), signal);
    await this.finisher.finishIfDone(run.id);
  }

  private async makeRoom(batch: Batch): Promise<void> {
    await this.batches.markBegun(batch.id);
    await this.feeder.feed(batch.runId, batch.candidate);
  }

  private async attempt(run: WorkedRun, task: CellTask, signal: AbortSignal): Promise<void> {
    try {
      signal.throwIfAborted();
      await this.cells.work(run, task, signal);
    } catch (err) {
      signal.throwIfAborted();
      log.error({ err, runId: run.id, cell: task.cell }, 'A cell failed');
      const stored = (await this.results.stored(run.id, [task.cell])).get(task.cell);
      if (stored === 'final') return;
      await this.giveUp(
        run,
        { ...task, stored },
        "Assay failed on this result. The runner's log has the cause.",
      );
    }
  }

  private giveUp(run: WorkedRun, { cell, stored }: CellTask, error: string): Promise<void> {
    return this.writer.write(run, stored ? { ...stored, status: 'UNSCORED', error } : failed(cell, error));
  }

  private async unfinished({ id, plan }: WorkedRun, batch: Batch): Promise<CellTask[]> {
    const places = Array.from({ length: batch.size }, (_, offset) => {
      const address = laneAddress(plan, batch.candidate, batch.firstStep + offset);
      return { row: address.row, cell: cellNumber(plan, address) };
    });
    const present = await this.results.stored(
      id,
      places.map(({ cell }) => cell),
    );
    const open = places.flatMap((place) => {
      const stored = present.get(place.cell);
      return stored === 'final' ? [] : { ...place, stored };
    });
    const entries = await this.entries.load(
      plan,
      open.map(({ row }) => row),
    );
    const candidate = planned(plan.candidates[batch.candidate]);
    return open.map(({ row, cell, stored }) => ({
      cell,
      candidate,
      entry: planned(entries.get(row)),
      stored,
    }));
  }
}
