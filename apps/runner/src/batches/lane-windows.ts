import { planned } from '#core/plans/run-plan';
import { modelsOf } from '#core/scorers/scorers';
import { ActiveRun } from '../calls/active-run.ts';
import { MANY_ROWS, type ModelHealth } from '../calls/model-health.ts';
import { Waiters } from '../limits/waiters.ts';

/** Cells under way beyond those that could be in a call: enough to cover the wait for a write. */
const SPARE_CELLS = 64;
const RECOUNT_MS = 50;

interface Lane {
  underWay: number;
  waiters: Waiters;
  health: ModelHealth;
  /** The lanes of its provider, itself included, and how many of them were last seen making calls. */
  rivals: { lanes: Lane[]; calling: number; countedAt: number };
}

const isCalling = ({ underWay, health }: Lane): boolean => underWay > 0 && !health.isInTrouble;

/**
 * Caps a run's cells under way, so that a slow judge or store holds back new answers. The lanes of one provider
 * share two full windows evenly, so that many candidates take little more memory than two.
 */
export class LaneWindows {
  private readonly lanes: Lane[];
  private readonly judges: ModelHealth[];

  constructor(private readonly run: ActiveRun) {
    const { candidates, models, scorers } = run.plan;
    this.judges = scorers.flatMap(modelsOf).map((judge) => run.healthOf(ActiveRun.roleOf(judge, 'verdict')));
    const byProvider = new Map<unknown, Lane['rivals']>();
    this.lanes = candidates.map(({ model, agent }) => {
      const provider = model === null ? agent : planned(models[model]).provider;
      const rivals = byProvider.get(provider) ?? { lanes: [], calling: 0, countedAt: -Infinity };
      byProvider.set(provider, rivals);
      const health = run.healthOf(ActiveRun.roleOf(model ?? '', 'answer'));
      const lane = { underWay: 0, waiters: new Waiters(), health, rivals };
      rivals.lanes.push(lane);
      return lane;
    });
  }

  /** Every `enter` that succeeds needs one `leave`. */
  async enter(candidate: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const lane = planned(this.lanes[candidate]);
    while (lane.underWay >= this.sizeOf(lane)) await lane.waiters.wait(signal);
    lane.underWay++;
  }

  leave(candidate: number): void {
    const lane = planned(this.lanes[candidate]);
    lane.underWay--;
    lane.waiters.wakeAll();
  }

  /** A window can widen while no cell of its own ends. */
  review(): void {
    for (const { waiters } of this.lanes) waiters.wakeAll();
  }

  private sizeOf({ rivals, health }: Lane): number {
    const full = 2 * this.run.capacity + SPARE_CELLS;
    const shareAmong = (lanes: number): number => Math.ceil((2 * full) / Math.max(2, lanes));
    // It takes many entries to tell an outage from a few bad ones, and the lanes work on the same entries.
    const showingOutage = Math.min(full, MANY_ROWS * this.run.plan.trials);
    if (health.isInTrouble) return Math.max(shareAmong(rivals.lanes.length), showingOutage);
    if (performance.now() - rivals.countedAt > RECOUNT_MS) {
      rivals.calling = rivals.lanes.filter(isCalling).length;
      rivals.countedAt = performance.now();
    }
    const least = this.judges.some(({ isInTrouble }) => isInTrouble) ? showingOutage : 1;
    return Math.max(shareAmong(rivals.calling), least);
  }
}
