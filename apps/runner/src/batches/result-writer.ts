import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { CellResult } from '#core/results/result';
import type { PlacedResult } from '#storage/results/result-columns';
import { ResultWriteRepository } from '#storage/results/result-write.repository';
import type { ActiveRun } from '../calls/active-run.ts';
import { patiently } from '../patiently.ts';
import type { CellTask } from './batch-tasks.ts';

/**
 * How long results gather before a write. A crash can lose no more than that, plus one write's time. With hundreds
 * of calls in flight, which a crash loses anyway, a longer wait saves many statements.
 */
const GATHER_MS = { least: 15, perCallInFlight: 0.1, most: 60 };
const LARGEST_WRITE_CHARS = 4_000_000;

interface Write {
  results: Map<number, PlacedResult>;
  chars: number;
  started: boolean;
  stored: Promise<void>;
}

/** Gathers each run's results into batched writes, one after another. */
@Injectable()
export class ResultWriter {
  private readonly latest = new Map<string, Write>();

  constructor(private readonly repository: ResultWriteRepository) {}

  /** Resolves once the result is durable. A verdict that catches up with its answer shares its write. */
  write(
    run: ActiveRun,
    { row, candidate, requestKey, reusedCostUsd }: CellTask,
    result: CellResult,
  ): Promise<void> {
    const last = this.latest.get(run.id);
    const write = last && !last.started && last.chars < LARGEST_WRITE_CHARS ? last : this.next(run, last);
    write.results.set(result.cell, { ...result, row, candidate, requestKey, reusedCostUsd });
    write.chars += result.answer?.length ?? 0;
    return write.stored;
  }

  private next({ id: runId, callsInFlight }: ActiveRun, last: Write | undefined): Write {
    const gatherMs = Math.min(
      GATHER_MS.most,
      Math.max(GATHER_MS.least, callsInFlight * GATHER_MS.perCallInFlight),
    );
    const write: Write = {
      results: new Map(),
      chars: 0,
      started: false,
      stored: Promise.allSettled([last?.stored, sleep(gatherMs)])
        .then(() => {
          write.started = true;
          return patiently(() => this.repository.save(runId, [...write.results.values()]));
        })
        .finally(() => this.latest.get(runId) === write && this.latest.delete(runId)),
    };
    // An answer's writer does not wait. Its verdict's writer does, and writes the answer again.
    write.stored.catch(() => {});
    this.latest.set(runId, write);
    return write;
  }
}
