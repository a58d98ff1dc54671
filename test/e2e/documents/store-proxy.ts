import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { openObjectStore } from '#storage/objects/object-store';

/** Stands between Assay and the test's MinIO, and can drop every connection or leave it hanging. */
export class StoreProxy {
  mode: 'open' | 'down' | 'hanging' = 'open';
  /** The store's address through the proxy. */
  url = '';
  /** The method and path of each request that was let through. */
  requests: string[] = [];
  turnedAway = 0;
  sockets = new Set<Socket>();
  server = createServer();

  async start(storeUrl) {
    const target = new URL(storeUrl);
    this.server.on('connection', (socket) => {
      this.sockets.add(socket.on('error', () => {}).on('close', () => this.sockets.delete(socket)));
      if (this.mode !== 'open') this.turnedAway++;
      if (this.mode === 'down') socket.destroy();
      if (this.mode !== 'open') return;
      const upstream = connect(Number(target.port), target.hostname).on('error', () => socket.destroy());
      socket.on('close', () => upstream.destroy());
      socket.on('data', (data) =>
        this.requests.push(...(/^[A-Z]+ \/\S+/.exec(data.toString('latin1', 0, 200)) ?? [])),
      );
      socket.pipe(upstream).pipe(socket);
    });
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = Object.assign(new URL(storeUrl), {
      host: `127.0.0.1:${(this.server.address() as any).port}`,
    }).href;
    this.store = await openObjectStore(storeUrl);
    return this;
  }

  /** The store itself, not through the proxy. */
  store;

  set(mode) {
    this.mode = mode;
    this.turnedAway = 0;
    for (const socket of this.sockets) socket.destroy();
  }

  stop() {
    this.set('down');
    this.server.close();
  }
}

/** False on a machine with no MinIO, where documents go in a folder that no proxy can stand before. */
export const HAS_S3 = !JSON.parse(process.env.TEST_SERVERS ?? '{}').S3_URL?.startsWith('file:');
