import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { runSettings } from '#config/run-settings';
import { Ticker } from '#config/ticker';
import { PRESUMED_DEAD_MS } from '#core/plans/run-status';
import { Broadcasts } from '#queue/broadcasts';
import { RunSweeper } from '#runs/lifecycle/run-sweeper';
import { RunnerRepository } from '#storage/work/runner.repository';
import { RunLedger } from '../calls/run-ledger.ts';
import { Presence } from '../presence/presence.ts';
import { ActiveRuns } from './active-runs.ts';
import { HeldBatches } from './held-batches.ts';

const INTERVAL_MS = 2000;

/** Keeps this runner on the register, and recovers whatever a crash or an outage has dropped. */
@Injectable()
export class Upkeep implements OnModuleInit, OnModuleDestroy {
  private readonly graceMs = runSettings().ASSAY_SHUTDOWN_GRACE_SECONDS * 1000;
  /** What the last turns found, so that an idle runner asks PostgreSQL less. */
  private readonly seen = { otherRunners: true, activeRuns: true };
  private readonly heartbeat = new Ticker('The heartbeat', INTERVAL_MS, () => this.beat());
  private readonly sweep = new Ticker('The sweep', INTERVAL_MS, async () => {
    if (this.seen.otherRunners && this.presence.mayJudgeOthers)
      await this.runners.removeSilent(PRESUMED_DEAD_MS);
    this.seen.activeRuns = await this.sweeper.sweep();
  });

  constructor(
    private readonly presence: Presence,
    private readonly runners: RunnerRepository,
    private readonly held: HeldBatches,
    private readonly runs: ActiveRuns,
    private readonly ledger: RunLedger,
    private readonly sweeper: RunSweeper,
    private readonly broadcasts: Broadcasts,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.beat();
    this.heartbeat.wake();
    this.sweep.wake();
    this.broadcasts.on('run-stopped', () => this.heartbeat.wake());
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([this.sweep.stop(), this.held.handBack(this.graceMs)]);
    await Promise.all([this.ledger.flush(), this.runs.settleBudgets()]);
    await this.heartbeat.stop();
    await this.runners.remove(this.presence.id);
  }

  private async beat(): Promise<void> {
    const sentAt = performance.now();
    const batches = this.held.all;
    const others = await this.runners.heartbeat(this.presence.id, this.runs.waits(batches));
    this.seen.otherRunners = others.length > 0;
    if (this.seen.activeRuns || this.held.all.length > 0)
      await Promise.all([this.held.reconcile(), this.runs.learn(batches, others)]);
    this.presence.confirm(sentAt);
  }
}
