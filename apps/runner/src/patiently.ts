import { setTimeout as sleep } from 'node:timers/promises';
import { log } from '#config/log';
import { isOutage } from '#storage/database/database';

/** Waits out an outage of one of Assay's own stores, which must never become a result. */
export async function patiently<T>(
  work: () => Promise<T>,
  signal?: AbortSignal,
  passes: (error: unknown) => boolean = isOutage,
): Promise<T> {
  for (let tries = 0; ; tries++) {
    try {
      return await work();
    } catch (err) {
      if (!passes(err)) throw err;
      if (tries === 0) log.warn({ err }, 'A store is unavailable; waiting for it');
      await sleep(Math.min(100 * 2 ** tries, 1000), undefined, { signal });
    }
  }
}
