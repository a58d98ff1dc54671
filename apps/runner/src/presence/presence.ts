import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { PRESUMED_DEAD_MS } from '#core/plans/run-status';

/** A runner stops starting calls a little before the others could take it for dead. */
const TRUSTED_MS = PRESUMED_DEAD_MS - 1500;

/** This runner's identity, and whether it can still be sure that its batches are its own. */
@Injectable()
export class Presence {
  readonly id = randomUUID();
  private trustedUntil = 0;
  private unbrokenSince = Infinity;

  get isSure(): boolean {
    return performance.now() < this.trustedUntil;
  }

  /** After an outage of PostgreSQL every runner looks dead, so each waits for the others to report first. */
  get mayJudgeOthers(): boolean {
    return this.isSure && performance.now() - this.unbrokenSince > 3000;
  }

  /** PostgreSQL has recorded a heartbeat that was sent at this time. */
  confirm(sentAt: number): void {
    if (!this.isSure) this.unbrokenSince = performance.now();
    this.trustedUntil = sentAt + TRUSTED_MS;
  }

  /** Holds a runner that was frozen or cut off from paying for work that may have gone to another. */
  async untilSure(signal: AbortSignal): Promise<void> {
    while (!this.isSure) await sleep(100, undefined, { signal });
  }
}
