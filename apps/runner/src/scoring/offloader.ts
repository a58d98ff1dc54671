import { Injectable } from '@nestjs/common';
import { WorkerPool } from '#config/worker-pool';
import { DEADLINES_MS } from '#core/scorers/heavy-tasks';
import type { HeavyTask, Verdict } from '#core/scorers/scorer';

interface Waiting extends PromiseWithResolvers<Verdict> {
  task: HeavyTask;
  signal: AbortSignal;
}

const TASKS_A_TRIP = 64;

/** The worker keeps each task's deadline itself. This one only stops a thread that has hung. */
const TRIP_DEADLINE_MS = 2 * Math.max(...Object.values(DEADLINES_MS));

/** Does scorers' heavy work in threads. A run holds one thread at most, so its slow pattern stalls no other run. */
@Injectable()
export class Offloader {
  private readonly pool = new WorkerPool('apps/runner/src/scoring/scoring.worker.ts');
  private readonly queues = new Map<string, Waiting[]>();

  run(runId: string, task: HeavyTask, signal: AbortSignal): Promise<Verdict> {
    const waiting = { task, signal, ...Promise.withResolvers<Verdict>() };
    const queue = this.queues.get(runId);
    if (queue) queue.push(waiting);
    else void this.drain(runId, [waiting]);
    return waiting.promise;
  }

  private async drain(runId: string, queue: Waiting[]): Promise<void> {
    this.queues.set(runId, queue);
    while (queue.length > 0) {
      const next = queue.splice(0, TASKS_A_TRIP);
      const settled = new Set(await this.settle(next.filter(({ task }) => task.name === next[0]?.task.name)));
      queue.unshift(...next.filter((waiting) => !settled.has(waiting)));
    }
    this.queues.delete(runId);
  }

  /** Settles some of these, which share a name, and says which. */
  private async settle(trip: Waiting[]): Promise<Waiting[]> {
    const aborted = trip.filter(({ signal }) => signal.aborted);
    for (const { signal, reject } of aborted) reject(signal.reason);
    if (aborted.length > 0) return aborted;
    try {
      const input = { name: trip[0]?.task.name, tasks: trip.map(({ task }) => task) };
      const verdicts = await this.pool.run<Verdict[]>({ name: 'score', input, deadlineMs: TRIP_DEADLINE_MS });
      verdicts.forEach((verdict, at) => trip[at]?.resolve(verdict));
      return trip.slice(0, verdicts.length);
    } catch (error) {
      for (const { reject } of trip) reject(error);
      return trip;
    }
  }
}
