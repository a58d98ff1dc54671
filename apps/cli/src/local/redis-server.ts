import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import type { DataFolder } from './data-folder.ts';
import { freePort } from './ports.ts';
import { findRedis } from './server-programs.ts';
import type { Supervisor } from './supervisor.ts';

async function accepts(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** Starts a private Valkey or Redis and gives its URL. It saves nothing: PostgreSQL holds the truth. */
export async function startRedis(folder: DataFolder, supervisor: Supervisor): Promise<string> {
  const program = await findRedis();
  const { redisPassword } = folder.record();
  const port = await freePort();
  const config = folder.path('run', 'redis.conf');
  writeFileSync(config, `bind 127.0.0.1\nport ${port}\nrequirepass ${redisPassword}\nsave ""\nhz 2\n`, {
    mode: 0o600,
  });
  await supervisor.start({
    name: 'redis',
    tier: 'server',
    command: [program, config],
    options: { cwd: folder.path('run'), env: { PATH: process.env.PATH } },
    isReady: () => accepts(port),
  });
  return `redis://:${redisPassword}@127.0.0.1:${port}`;
}
