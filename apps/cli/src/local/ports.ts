import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { SetupError } from '../../bootstrap/steps.js';

async function tryPort(host: string, port: number): Promise<number> {
  const server = createServer().listen(port, host);
  await once(server, 'listening');
  const bound = (server.address() as AddressInfo).port;
  await once(server.close(), 'close');
  return bound;
}

export function freePort(): Promise<number> {
  return tryPort('127.0.0.1', 0);
}

export async function requireFreePort(host: string, port: number): Promise<void> {
  await tryPort(host, port).catch((error: NodeJS.ErrnoException) => {
    throw new SetupError(
      error.code === 'EADDRINUSE'
        ? `Port ${port} on ${host} is in use. Stop what holds it, or set ASSAY_PORT to another.`
        : `Cannot listen on port ${port} of ${host} (${error.code}). Check ASSAY_HOST and ASSAY_PORT.`,
    );
  });
}
