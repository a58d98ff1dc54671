import { setMaxListeners } from 'node:events';
import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import { BatchQueue } from '#queue/batch-queue';
import { BatchRepository } from '#storage/work/batch.repository';
import { Presence } from '../presence/presence.ts';
import { BatchWorker } from './batch-worker.ts';
import { ResultWriter } from './result-writer.ts';

interface Held {
  controller: AbortController;
  ended: Promise<void>;
}

/** The batches that this runner is working on. */
@Injectable()
export class HeldBatches {
  private readonly held = new Map<number, Held>();
  private closing = false;

  constructor(
    private readonly presence: Presence,
    private readonly batches: BatchRepository,
    private readonly worker: BatchWorker,
    private readonly writer: ResultWriter,
    private readonly queue: BatchQueue,
  ) {}

  /** Claims a batch and sets to work on it. It does not wait for that work. */
  async take(id: number): Promise<void> {
    if (this.closing || this.held.has(id)) return;
    const batch = await this.batches.claim(id, this.presence.id);
    if (!batch || this.closing) return;
    const controller = new AbortController();
    setMaxListeners(0, controller.signal);
    const ended = this.worker
      .work(batch, controller.signal)
      .catch((err: unknown) => {
        if (!controller.signal.aborted)
          log.error({ err, runId: batch.runId }, 'A batch failed, and will be retaken');
      })
      .finally(() => this.held.delete(id));
    this.held.set(id, { controller, ended });
  }

  /** Aborts the batches that are no longer this runner's: their run has stopped, or they went to another. */
  async dropLost(): Promise<void> {
    const before = new Map(this.held);
    const owned = new Set(await this.batches.reconcile(this.presence.id, [...before.keys()]));
    for (const [id, { controller }] of before) if (!owned.has(id)) controller.abort();
  }

  /** Stops work, stores what it has, and offers the rest to the other runners. */
  async handBack(): Promise<void> {
    this.closing = true;
    const all = [...this.held.values()];
    for (const { controller } of all) controller.abort();
    await Promise.all(all.map(({ ended }) => ended));
    await this.writer.flush();
    this.queue.offer(await this.batches.handBack(this.presence.id));
  }
}
