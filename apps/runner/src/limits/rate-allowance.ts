import type { RateRequest } from '#queue/shared-limits';

/** This runner's part of a limit a minute, drawn from Redis a moment's worth at a time. */
export class RateAllowance {
  /** Null: there is no limit. */
  perMinute: number | null = null;
  /** The last draw got less than it asked for. */
  isScarce = false;
  private balance = 0;
  private usedSinceDraw = 0;

  get isEmpty(): boolean {
    return this.perMinute !== null && this.balance <= 0;
  }

  /** Whether Redis has yet to hear of something. */
  get isOpen(): boolean {
    return this.balance !== 0;
  }

  /** It may go below zero, and the next draw settles that. */
  use(amount: number): void {
    if (this.perMinute === null) return;
    this.balance -= amount;
    this.usedSinceDraw += amount;
  }

  /** Hands back the balance, and asks for what is waiting and as much again as was just used. */
  draw(waiting: number): RateRequest {
    const request = {
      perMinute: this.perMinute,
      want: Math.ceil(waiting + Math.max(0, this.usedSinceDraw)),
      balance: this.balance,
    };
    this.balance = this.usedSinceDraw = 0;
    return request;
  }

  /** With null, Redis did not answer, and a debt is still owed. */
  receive(request: RateRequest, granted: number | null): void {
    this.balance += granted ?? Math.min(0, request.balance);
    this.isScarce = (granted ?? 0) < request.want;
  }
}
