import { clearLine, cursorTo } from 'node:readline';
import { dollars, duration, whole } from '#core/figures';
import type { ProgressFieldsFragment } from '../generated/api.ts';
import { isTerminal, warn } from './terminal.ts';
import { oneLine } from './text.ts';

type Progress = Pick<ProgressFieldsFragment, 'done' | 'total' | 'costUsd' | 'statusReason'>;

const RATE_WINDOW_MS = 30_000;
const PLAIN_LINE_EVERY_MS = 10_000;
const BAR_WIDTH = 24;

/** The rate of late, so that the time left follows a provider that slows down. */
export class RateMeter {
  private readonly samples: { at: number; done: number }[] = [];

  /** Results a second, once there is something to go by. */
  record(done: number, at: number): number | null {
    this.samples.push({ at, done });
    while (at - (this.samples[1]?.at ?? at) > RATE_WINDOW_MS) this.samples.shift();
    const [first = { at, done }] = this.samples;
    return done > first.done && at > first.at ? ((done - first.done) * 1000) / (at - first.at) : null;
  }
}

export function progressText({ done, total, costUsd }: Progress, rate: number | null): string {
  return [
    `${whole(done)}/${whole(total)}`,
    rate !== null && `${rate < 10 ? rate.toPrecision(2) : whole(rate)}/s`,
    costUsd !== null && dollars(costUsd),
    rate !== null && `${duration(Math.ceil((total - done) / rate) * 1000)} left`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** A bar that redraws itself at a terminal, and elsewhere a plain line now and then. */
export class ProgressDisplay {
  readonly live = isTerminal(process.stderr);
  private readonly meter = new RateMeter();
  private lastLineAt = -Infinity;
  private hasGivenReason = false;

  show(progress: Progress): void {
    const now = performance.now();
    const text = progressText(progress, this.meter.record(progress.done, now));
    const reason = progress.statusReason;
    if (this.live) {
      const filled = Math.floor((BAR_WIDTH * progress.done) / Math.max(1, progress.total));
      const line = `${'█'.repeat(filled).padEnd(BAR_WIDTH, '░')} ${text}${reason ? ` · ${reason}` : ''}`;
      cursorTo(process.stderr, 0);
      process.stderr.write(oneLine(line, (process.stderr.columns || 80) - 1));
      clearLine(process.stderr, 1);
    } else if (now - this.lastLineAt >= PLAIN_LINE_EVERY_MS || (reason && !this.hasGivenReason)) {
      warn(reason ? `${text} · ${oneLine(reason)}` : text);
      this.lastLineAt = now;
      this.hasGivenReason ||= reason !== null;
    }
  }

  clear(): void {
    if (!this.live) return;
    cursorTo(process.stderr, 0);
    clearLine(process.stderr, 0);
  }
}
