import type { IncomingMessage } from 'node:http';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { CloseCode, type Context } from 'graphql-ws';
import { type ServerOptions, type WebSocket, WebSocketServer } from 'ws';
import { Ticker } from '#config/ticker';
import { LIMITS, overLimit } from '#core/limits';
import { Authenticator } from '../access/authenticator.ts';
import type { Caller } from '../access/caller.ts';
import { Origins } from '../http/origins.ts';
import { refusalFor } from './errors.ts';

const OPERATIONS_PER_SOCKET = 1000;
const RECHECK_MS = 1000;

/** Enough for `connection_init` with any token. */
const STRANGER_BYTES = 64 * 1024;

/** A client with this much unread is not listened to until it catches up. */
const UNREAD_BYTES = 1024 * 1024;

const TRY_AGAIN_LATER = 1013;

type SocketContext = Context<Record<string, unknown> | undefined, unknown>;

const socketOf = ({ extra }: SocketContext): WebSocket => (extra as { socket: WebSocket }).socket;

const authorizationOf = ({ connectionParams }: SocketContext): unknown =>
  connectionParams?.authorization ?? connectionParams?.Authorization;

function refuse(socket: WebSocket, error: unknown): void {
  const {
    message,
    extensions: { code },
  } = refusalFor(error);
  const mayRetry = code !== 'UNAUTHENTICATED' && code !== 'FORBIDDEN';
  // A reason holds 123 bytes.
  const reason = `${code}: ${message}`.replace(/[^ -~]/g, '?').slice(0, 123);
  socket.close(mayRetry ? TRY_AGAIN_LATER : CloseCode.Forbidden, reason);
}

/** The open WebSockets: who may open one, for how long, and how much each may cost. */
@Injectable()
export class Sockets implements OnModuleDestroy {
  readonly server: WebSocketServer;
  private readonly callers = new Map<WebSocket, Caller>();
  private readonly lastMessageBytes = new WeakMap<WebSocket, number>();
  private readonly ticker = new Ticker(
    'Checking open sockets',
    RECHECK_MS,
    () => this.closeLapsed(),
    () => this.callers.size > 0,
  );

  constructor(
    private readonly authenticator: Authenticator,
    origins: Origins,
  ) {
    const options: ServerOptions & { closeTimeout: number } = {
      noServer: true,
      path: '/graphql',
      // A client that never answers the closing handshake must not hold up a restart.
      closeTimeout: 2000,
      // Room to read an oversized request's id and refuse it by name. Past this, the socket closes with 1009.
      maxPayload: 2 * LIMITS.requestBytes,
      verifyClient: ({ req }, done) =>
        done(origins.mayOpenSocket(req), 403, 'This origin is not in ASSAY_ALLOWED_ORIGINS.'),
    };
    this.server = new WebSocketServer(options);
    this.server.on('connection', (socket, request) => this.watch(socket, request));
  }

  async admit(context: SocketContext): Promise<boolean> {
    const socket = socketOf(context);
    try {
      const caller = await this.authenticator.identify(authorizationOf(context));
      if (socket.readyState === socket.OPEN) this.callers.set(socket, caller);
      this.ticker.resume();
      return true;
    } catch (error) {
      refuse(socket, error);
      return false;
    }
  }

  /** The caller of an operation that has just arrived, if the socket may have it. */
  async accept(context: SocketContext): Promise<Caller> {
    if ((this.lastMessageBytes.get(socketOf(context)) ?? 0) > LIMITS.requestBytes) {
      throw overLimit('The request', LIMITS.requestBytes, 'bytes');
    }
    if (Object.keys(context.subscriptions).length > OPERATIONS_PER_SOCKET) {
      throw overLimit('The connection', OPERATIONS_PER_SOCKET, 'open operations');
    }
    return this.authenticator.identify(authorizationOf(context));
  }

  onModuleDestroy(): Promise<void> {
    return this.ticker.stop();
  }

  private watch(socket: WebSocket, { socket: stream }: IncomingMessage): void {
    let received = 0;
    stream.on('data', ({ length }: Buffer) => {
      received += length;
      if (received > STRANGER_BYTES && !this.callers.has(socket)) socket.terminate();
    });
    // Each subscription waits for its last item to be sent. This stops a client from asking for ever more.
    const throttle = (): void => {
      if (socket.bufferedAmount > UNREAD_BYTES) socket.pause();
    };
    stream.on('drain', () => socket.resume());
    socket.on('ping', throttle).on('message', (message: Buffer) => {
      this.lastMessageBytes.set(socket, message.length);
      throttle();
    });
    socket.once('close', () => this.callers.delete(socket));
  }

  private async closeLapsed(): Promise<void> {
    const open = [...this.callers];
    const lapses = await this.authenticator.lapses(open.map(([, caller]) => caller));
    for (const [at, [socket]] of open.entries()) if (lapses[at]) refuse(socket, lapses[at]);
  }
}
