import { availableParallelism } from 'node:os';
import { Sema } from 'async-sema';
import type { Piscina } from 'piscina';
import { packageFile } from './package-file.ts';

/** A task ran past its deadline, and its thread was stopped. */
export class DeadlineError extends Error {}

export interface Task {
  /** The worker file's export to call. */
  name: string;
  input: unknown;
  /** Counted from when a thread takes the task, so a busy pool does not make it late. */
  deadlineMs: number;
  signal?: AbortSignal;
}

/** Keeps heavy or untrusted work off the event loop. Threads start on first use, and end when idle. */
export class WorkerPool {
  private readonly threads = Math.min(4, availableParallelism());
  private readonly turns = new Sema(this.threads);
  private pool: Promise<Piscina> | undefined;

  /** `file` is the worker's source from the package's root, such as `libs/formats/src/pdf/pdf.worker.ts`. */
  constructor(private readonly file: string) {}

  async run<T>({ name, input, deadlineMs, signal }: Task): Promise<T> {
    const pool = await (this.pool ??= this.open());
    await this.turns.acquire();
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), deadlineMs);
    try {
      signal?.throwIfAborted();
      const either = signal ? AbortSignal.any([stop.signal, signal]) : stop.signal;
      return (await pool.run(input, { name, signal: either })) as T;
    } catch (error) {
      throw stop.signal.aborted ? new DeadlineError(`It did not end within ${deadlineMs / 1000} s.`) : error;
    } finally {
      clearTimeout(timer);
      this.turns.release();
    }
  }

  private async open(): Promise<Piscina> {
    const { Piscina: Pool } = await import('piscina');
    const filename = packageFile(`dist/${this.file.replace(/\.ts$/, '.js')}`);
    return new Pool({
      filename,
      minThreads: 0,
      maxThreads: this.threads,
      idleTimeout: 10_000,
      atomics: 'disabled',
      // A task that runs away fails by itself, and V8 collects sooner under a cap.
      resourceLimits: { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 1024 },
    });
  }
}
