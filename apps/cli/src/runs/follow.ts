import { setTimeout as sleep } from 'node:timers/promises';
import { isActive } from '#core/plans/run-status';
import { type Api, hasCode } from '../api/client.ts';
import { Refusal } from '../exit.ts';
import { CancelRunDocument, type ProgressFieldsFragment } from '../generated/api.ts';
import { ProgressDisplay } from '../output/progress.ts';
import { warn } from '../output/terminal.ts';
import { findRun } from './find-run.ts';

/** A short run's end is seen at once, and a long run is asked about less often. */
const POLL = { leastMs: 25, mostMs: 250, ofElapsed: 0.1 };
/** Long enough for a restart of the gateway or its database. */
const PATIENCE_MS = 120_000;

/** Polling needs no WebSocket through a CI's proxy, and outlasts a restart of the gateway. */
async function watch(
  api: Api,
  id: string,
  display: ProgressDisplay,
  interrupted: AbortSignal,
): Promise<void> {
  let seen: ProgressFieldsFragment | undefined;
  const startedAt = performance.now();
  let seenAt = startedAt;
  for (;;) {
    try {
      seen = await findRun(api, id);
      seenAt = performance.now();
      if (!isActive(seen.status)) return;
      display.show(seen);
    } catch (error) {
      if (!hasCode(error, 'UNAVAILABLE')) throw error;
      const { message } = error as Error;
      if (performance.now() - seenAt > PATIENCE_MS) {
        throw new Refusal(`${message} The run may be going on: \`assay resume ${id}\` follows it again.`);
      }
      if (seen) display.show({ ...seen, statusReason: message });
    }
    const waitMs = Math.min(POLL.leastMs + POLL.ofElapsed * (performance.now() - startedAt), POLL.mostMs);
    await sleep(waitMs, undefined, { signal: interrupted });
  }
}

/** Shows a run's progress until it ends or pauses. An interruption cancels it. */
export async function followRun(api: Api, id: string, interrupted: AbortSignal): Promise<void> {
  const display = new ProgressDisplay();
  try {
    await watch(api, id, display, interrupted).finally(() => display.clear());
  } catch (error) {
    if (!interrupted.aborted) throw error;
    warn('Cancelling the run…');
    await api
      .despiteInterruption()
      .ask(CancelRunDocument, { id })
      .catch((refusal: unknown) => {
        // It ended by itself meanwhile.
        if (!hasCode(refusal, 'CONFLICT')) throw refusal;
      });
  }
}
