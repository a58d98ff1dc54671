import { createServer } from 'node:http';
import { listen } from '../listen.ts';
import type { Instruments } from './metrics.ts';

export interface Monitor {
  /** Unset while the service starts or stops. */
  ready?: () => Promise<unknown>;
}

/** Serves health and metrics, with no key, on a port that is meant for the operator's network alone. */
export async function serveMonitor({ library }: Instruments, port: number, host: string): Promise<Monitor> {
  const monitor: Monitor = {};
  const answer = async (path?: string): Promise<[status: number, body: string]> => {
    if (path === '/metrics') return [200, await library.register.metrics()];
    if (path === '/health/live') return [200, 'ok\n'];
    if (path !== '/health/ready') return [404, 'Try /metrics, /health/live or /health/ready.\n'];
    if (!monitor.ready) return [503, 'starting or stopping\n'];
    await monitor.ready();
    return [200, 'ok\n'];
  };
  const server = createServer((request, response) => {
    void answer(request.url?.split('?')[0])
      .catch(() => [503, 'unavailable\n'] as const)
      .then(([status, body]) =>
        response.writeHead(status, { 'content-type': library.register.contentType }).end(body),
      );
  });
  await listen(server, port, host);
  return monitor;
}
