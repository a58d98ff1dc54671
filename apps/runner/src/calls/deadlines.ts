import { CallError } from '#core/models/call-error';

const CHECK_MS = 200;

interface Flight {
  controller: AbortController;
  startedAt: number;
  signal: AbortSignal;
  deadlineMs: () => number;
}

/** Aborts the calls that are late or no longer wanted, with one timer for them all. A deadline may move. */
export class Deadlines {
  /** Not a Set, whose discarded tables carry ended calls into the old generation. */
  private readonly flights: Flight[] = [];
  private timer: NodeJS.Timeout | undefined;

  async within<T>(
    signal: AbortSignal,
    deadlineMs: () => number,
    call: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const flight = { controller: new AbortController(), startedAt: performance.now(), signal, deadlineMs };
    this.flights.push(flight);
    this.timer ??= setInterval(() => this.check(), CHECK_MS);
    try {
      return await call(flight.controller.signal);
    } catch (error) {
      throw flight.controller.signal.aborted ? flight.controller.signal.reason : error;
    } finally {
      this.flights.splice(this.flights.indexOf(flight), 1);
    }
  }

  private check(): void {
    const now = performance.now();
    for (const { controller, startedAt, signal, deadlineMs } of this.flights) {
      if (signal.aborted) controller.abort(signal.reason);
      else if (now - startedAt >= deadlineMs()) {
        const seconds = Math.round(deadlineMs() / 1000);
        controller.abort(
          new CallError(
            'timeout',
            `No whole reply came within the deadline of ${seconds} s. \`timeoutSeconds\` sets it.`,
          ),
        );
      }
    }
    if (this.flights.length > 0) return;
    clearInterval(this.timer);
    this.timer = undefined;
  }
}
