import { NO_SPEND, type Spend } from '#core/results/result';
import type { ActiveRun } from './active-run.ts';

export type { ActiveRun };

export type Purpose = 'answer' | 'verdict';

/** How work is stopped. `halt` starts no more calls, and `signal` also aborts those in flight. */
export interface Signals {
  signal: AbortSignal;
  halt: AbortSignal;
}

/** Whom some calls are made for, and what they have used so far, retries and failures included. */
export class CallScope implements Signals {
  spend: Spend = NO_SPEND;
  /** The time of the attempts that succeeded. Waiting for a turn or a retry is not the model's latency. */
  latencyMs = 0;
  /** The most that `latencyMs` may reach. An attempt that would pass it is cut short, and not tried again. */
  mostLatencyMs = Infinity;
  /** One of its calls has succeeded. It then outlasts a halt, since to start over would pay for that call again. */
  isUnderWay = false;
  /** Its cell has ended with no result, so what it still spends belongs to the run alone. */
  isAbandoned = false;
  readonly signal: AbortSignal;
  readonly halt: AbortSignal;

  constructor(
    readonly run: ActiveRun,
    readonly purpose: Purpose,
    readonly place: { row: number; candidate: number },
    { signal, halt }: Signals,
  ) {
    this.signal = signal;
    this.halt = halt;
  }
}
