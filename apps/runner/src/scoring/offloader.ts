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
      const taken = queue.splice(0, TASKS_A_TRIP);
      for (const { signal, reject } of taken) if (signal.aborted) reject(signal.reason);
      const trip = taken.filter(({ signal }) => !signal.aborted);
      try {
        const input = trip.map(({ task }) => task);
        const verdicts = await this.pool.run<Verdict[]>({
          name: 'score',
          input,
          deadlineMs: TRIP_DEADLINE_MS,
        });
        verdicts.forEach((verdict, at) => trip[at]?.resolve(verdict));
        queue.unshift(...trip.slice(verdicts.length));
      } catch (error) {
        for (const { reject } of trip) reject(error);
      }
    }
    this.queues.delete(runId);
  }
}
