import { Waiters } from '../limits/waiters.ts';

/** Cells under way beyond those that could be in a call: enough to cover the wait for a write. */
const SPARE_CELLS = 64;

/** Caps the cells under way in one lane, so that a slow judge or store holds back new answers. */
export class LaneWindow {
  private underWay = 0;
  private readonly waiters = new Waiters();

  /** `capacity` is how many calls can be in flight, which may change. */
  constructor(private readonly capacity: () => number) {}

  /** Every `enter` that succeeds needs one `leave`. */
  async enter(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    while (this.underWay >= 2 * this.capacity() + SPARE_CELLS) await this.waiters.wait(signal);
    this.underWay++;
  }

  leave(): void {
    this.underWay--;
    this.waiters.wakeAll();
  }
}
