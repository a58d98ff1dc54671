import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import cors from 'cors';
import type { RequestHandler } from 'express';
import { accessSettings } from '#config/access-settings';
import { Settings } from '#config/settings';

/** The sites whose pages may use the API: the gateway's own, and those in ASSAY_ALLOWED_ORIGINS. */
@Injectable()
export class Origins {
  readonly cors: RequestHandler;
  private readonly allowed: string[];

  constructor({ publicUrl }: Settings) {
    this.allowed = [new URL(publicUrl).origin, ...accessSettings().ASSAY_ALLOWED_ORIGINS];
    this.cors = cors({
      origin: this.allowed,
      methods: ['GET', 'POST'],
      exposedHeaders: ['X-Request-Id', 'Content-Disposition'],
      maxAge: 600,
    });
  }

  /** Browsers apply no CORS to a WebSocket, so its origin is checked here. Other clients send none. */
  mayOpenSocket({ headers: { origin, host } }: IncomingMessage): boolean {
    return origin === undefined || this.allowed.includes(origin) || URL.parse(origin)?.host === host;
  }
}
