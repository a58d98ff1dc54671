import { log } from './log.ts';

/** Runs a task again and again, never twice at once. A failure is logged, and the next turn comes as usual. */
export class Ticker {
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<void> | undefined;
  private wanted = false;
  private stopped = false;

  /** Once `hasWork` is false it rests, so that an idle service sleeps, until `wake` or `resume`. */
  constructor(
    private readonly name: string,
    private readonly intervalMs: number,
    private readonly task: () => Promise<void>,
    private readonly hasWork: () => boolean = () => true,
  ) {}

  /** Takes a turn now, or as soon as the present one ends. The first call starts the ticker. */
  wake(): void {
    if (this.stopped) return;
    this.wanted = this.running !== undefined;
    if (this.wanted) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.running = this.task()
      .catch((err: unknown) => log.warn({ err }, `${this.name} failed`))
      .finally(() => {
        this.running = undefined;
        if (this.wanted) this.wake();
        else if (this.hasWork()) this.resume();
      });
  }

  /** Makes sure that a turn comes within the interval. */
  resume(): void {
    if (!this.stopped && !this.running) this.timer ??= setTimeout(() => this.wake(), this.intervalMs);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.running;
  }
}
