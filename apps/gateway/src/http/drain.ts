import type { Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RequestHandler } from 'express';

/** Leaves time to close everything else within the service's own deadline. */
const PATIENCE_MS = 20_000;

/** Lets the work in hand end before the gateway does. Subscriptions are not waited for: their clients reconnect. */
export class Drain {
  private inHand = 0;
  private finishing = false;

  readonly trackRequests: RequestHandler = (_request, response, next) => {
    this.inHand++;
    response.once('close', () => this.inHand--);
    if (this.finishing) response.setHeader('Connection', 'close');
    next();
  };

  async track<T>(work: () => T | Promise<T>): Promise<T> {
    this.inHand++;
    try {
      return await work();
    } finally {
      this.inHand--;
    }
  }

  async finish(server: Server): Promise<void> {
    this.finishing = true;
    server.close();
    const deadline = performance.now() + PATIENCE_MS;
    do await sleep(20);
    while (this.inHand > 0 && performance.now() < deadline);
    server.closeAllConnections();
  }
}
