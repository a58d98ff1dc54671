import { once } from 'node:events';
import type { Server } from 'node:http';
import { SettingError } from './read-settings.ts';

export async function listen(server: Server, port: number, host: string): Promise<void> {
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new SettingError(`Cannot listen on port ${port} of ${host} (${error.code}).`);
  });
}
