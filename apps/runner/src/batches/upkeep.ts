import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Ticker } from '#config/ticker';
import { Broadcasts } from '#queue/broadcasts';
import { RunSweeper } from '#runs/lifecycle/run-sweeper';
import { RunnerRepository } from '#storage/work/runner.repository';
import { PRESUMED_DEAD_MS, Presence } from '../presence/presence.ts';
import { HeldBatches } from './held-batches.ts';

const INTERVAL_MS = 2000;

/** Keeps this runner on the register, and recovers whatever a crash or an outage has dropped. */
@Injectable()
export class Upkeep implements OnModuleInit, OnModuleDestroy {
  private readonly heartbeat = new Ticker('The heartbeat', INTERVAL_MS, () => this.beat());
  private readonly sweep = new Ticker('The sweep', INTERVAL_MS, async () => {
    if (this.presence.mayJudgeOthers) await this.runners.removeSilent(PRESUMED_DEAD_MS);
    await this.sweeper.sweep();
  });

  constructor(
    private readonly presence: Presence,
    private readonly runners: RunnerRepository,
    private readonly held: HeldBatches,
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
    await this.sweep.stop();
    await this.held.handBack();
    await this.heartbeat.stop();
    await this.runners.remove(this.presence.id);
  }

  private async beat(): Promise<void> {
    const sentAt = performance.now();
    await this.runners.heartbeat(this.presence.id);
    await this.held.dropLost();
    this.presence.confirm(sentAt);
  }
}
