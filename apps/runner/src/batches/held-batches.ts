import { setMaxListeners } from 'node:events';
import { Injectable } from '@nestjs/common';
import { log } from '#config/log';
import { type BatchJob, BatchQueue } from '#queue/batch-queue';
import { WINDOW } from '#runs/lifecycle/run-feeder';
import { RunFinisher } from '#runs/lifecycle/run-finisher';
import { type Batch, BatchRepository } from '#storage/work/batch.repository';
import { patiently } from '../patiently.ts';
import { Presence } from '../presence/presence.ts';
import { BatchWorker } from './batch-worker.ts';

/** A job is passed on this often, to find the runner that has run out, and is then taken by whoever has it. */
const MOST_PASSES = 8;

class Held {
  readonly halting = new AbortController();
  readonly aborting = new AbortController();
  ended: Promise<void> = Promise.resolve();

  constructor(readonly batch: Batch) {
    setMaxListeners(0, this.halting.signal, this.aborting.signal);
  }

  abort(): void {
    this.halting.abort();
    this.aborting.abort();
  }
}

/** The batches that this runner is working on. */
@Injectable()
export class HeldBatches {
  private readonly held = new Set<Held>();
  private closing = false;

  constructor(
    private readonly presence: Presence,
    private readonly batches: BatchRepository,
    private readonly worker: BatchWorker,
    private readonly finisher: RunFinisher,
    private readonly queue: BatchQueue,
  ) {}

  get all(): Batch[] {
    return [...this.held].map(({ batch }) => batch);
  }

  /** Claims a batch and sets to work on it. It does not wait for that work. */
  async take({ batchId, passes }: BatchJob): Promise<void> {
    if (this.closing) return this.queue.offer([batchId], passes);
    if (this.all.some(({ id }) => id === batchId)) return;
    const batch = await this.batches.claim(batchId, this.presence.id, passes < MOST_PASSES ? WINDOW : null);
    if (batch === 'full') return this.queue.offer([batchId], passes + 1);
    if (!batch) return;
    const held = new Held(batch);
    if (this.closing) held.halting.abort();
    this.held.add(held);
    held.ended = this.see(held)
      .catch((err: unknown) => log.error({ err, runId: batch.runId }, 'A batch failed, and will be retaken'))
      .finally(() => this.held.delete(held));
  }

  /** Halts the batches of paused runs. Aborts those that are no longer its own: their run ended, or another has them. */
  async reconcile(): Promise<void> {
    const before = [...this.held];
    const owned = await this.batches.reconcile(
      this.presence.id,
      before.map(({ batch }) => batch.id),
    );
    for (const held of before) {
      if (!owned.has(held.batch.id)) held.abort();
      else if (!owned.get(held.batch.id)) held.halting.abort();
    }
  }

  /** Starts no more calls, gives those in flight this long to finish, and offers the rest to the other runners. */
  async handBack(graceMs: number): Promise<void> {
    this.closing = true;
    this.queue.stopListening();
    for (const { halting } of this.held) halting.abort();
    const grace = setTimeout(() => this.held.forEach((held) => held.abort()), graceMs);
    await Promise.all([...this.held].map(({ ended }) => ended));
    clearTimeout(grace);
  }

  private async see(held: Held): Promise<void> {
    const { batch, halting, aborting } = held;
    try {
      await this.worker.work(batch, { halt: halting.signal, signal: aborting.signal });
      if (await patiently(() => this.batches.close(batch.id, this.presence.id), aborting.signal)) {
        return await this.finisher.finishIfDone(batch.runId);
      }
    } catch (error) {
      if (!halting.signal.aborted) throw error;
    }
    const freed = await this.batches.handBack(batch.id, this.presence.id);
    if (!this.closing) this.held.delete(held);
    await this.queue.offer(freed);
  }
}
