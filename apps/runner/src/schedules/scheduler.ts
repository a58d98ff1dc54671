import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { log } from '#config/log';
import { Ticker } from '#config/ticker';
import { AssayError } from '#core/errors';
import { nextDueTime } from '#core/schedules/cron';
import { RunStarter } from '#runs/lifecycle/run-starter';
import { type DueSchedule, ScheduleRepository } from '#storage/schedules/schedule.repository';

const POLL_MS = 2000;

/** Starts scheduled runs. Every runner does this at once: a due time's idempotency key makes it one run. */
@Injectable()
export class Scheduler implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly ticker = new Ticker('Starting scheduled runs', POLL_MS, () => this.startDue());

  constructor(
    private readonly schedules: ScheduleRepository,
    private readonly starter: RunStarter,
  ) {}

  onApplicationBootstrap(): void {
    this.ticker.wake();
  }

  onModuleDestroy(): Promise<void> {
    return this.ticker.stop();
  }

  private async startDue(): Promise<void> {
    for (const schedule of await this.schedules.due()) {
      try {
        // Counting from now, not from the due time, turns any downtime into one catch-up.
        await this.schedules.advance(
          schedule,
          nextDueTime(schedule, schedule.now),
          await this.start(schedule),
        );
      } catch (err) {
        log.warn(
          { err, evaluationId: schedule.evaluationId },
          'A scheduled run could not start, and will be tried again',
        );
      }
    }
  }

  /** Gives the reason if it starts no run. */
  private async start({
    evaluationId,
    budgetUsd,
    nextRunAt,
    activeKeys,
  }: DueSchedule): Promise<string | null> {
    const due = nextRunAt.toISOString();
    const idempotencyKey = `schedule:${evaluationId}:${due}`;
    if (activeKeys.includes(idempotencyKey)) return null;
    if (activeKeys.length > 0)
      return `The run due at ${due} was skipped, since an earlier one was still going.`;
    try {
      await this.starter.start({ evaluationId, budgetUsd, idempotencyKey });
      return null;
    } catch (error) {
      if (!(error instanceof AssayError) || error.code === 'UNAVAILABLE') throw error;
      log.warn({ evaluationId, code: error.code }, 'A scheduled run was refused');
      return `The run due at ${due} was refused. ${error.message}`;
    }
  }
}
