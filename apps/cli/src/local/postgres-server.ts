import { execFile, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, openSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { IS_ROOT } from '../../bootstrap/places.js';
import { SetupError } from '../../bootstrap/steps.js';
import type { DataFolder } from './data-folder.ts';
import { freePort } from './ports.ts';
import { findPostgres } from './server-programs.ts';
import type { Supervisor } from './supervisor.ts';

interface Account {
  uid: number;
  gid: number;
}

/** PostgreSQL refuses to run as root. */
function unprivilegedAccount(): Account {
  const id = (flag: string, user: string): number =>
    Number(spawnSync('id', [flag, user], { encoding: 'utf8' }).stdout);
  const user = id('-u', 'postgres') ? 'postgres' : 'nobody';
  return { uid: id('-u', user), gid: id('-g', user) };
}

/** Starts a private PostgreSQL on the folder, making its cluster on first use, and gives its URL. */
export async function startPostgres(folder: DataFolder, supervisor: Supervisor): Promise<string> {
  const { postgresMajor, postgresPassword } = folder.record();
  const { bin, major } = await findPostgres(postgresMajor);
  const home = folder.path('postgres');
  mkdirSync(home, { recursive: true, mode: 0o700 });

  const account = IS_ROOT ? unprivilegedAccount() : undefined;
  const handOver = (path: string): void => {
    if (!account || statSync(path).uid === account.uid) return;
    spawnSync('chown', ['-R', `${account.uid}:${account.gid}`, path]);
  };
  handOver(home);
  // That account may be shut out of the folders above, such as /root, so it gets in by an open descriptor.
  const descriptor = openSync(home, 'r');
  const seenAs = account && process.platform === 'linux' ? '/proc/self/fd/3' : home;
  const locale = process.platform === 'linux' ? 'C.UTF-8' : 'en_US.UTF-8';
  const options = { ...account, cwd: '/', env: { PATH: process.env.PATH, LC_ALL: locale } };

  if (!existsSync(join(home, 'data'))) {
    rmSync(join(home, 'draft'), { recursive: true, force: true });
    writeFileSync(join(home, 'password'), postgresPassword, { mode: 0o600 });
    handOver(join(home, 'password'));
    const args = ['-D', `${seenAs}/draft`, '-U', 'assay', '-E', 'UTF8', '-A', 'scram-sha-256'];
    const made = spawnSync(join(bin, 'initdb'), [...args, `--pwfile=${seenAs}/password`], {
      ...options,
      stdio: ['ignore', 'ignore', 'pipe', descriptor],
    });
    rmSync(join(home, 'password'));
    if (made.status !== 0) {
      throw new SetupError(
        `PostgreSQL could not make its files: ${String(made.error ?? made.stderr).trim()}`,
      );
    }
    folder.record({ postgresMajor: major });
    renameSync(join(home, 'draft'), join(home, 'data'));
  }

  const port = String(await freePort());
  const settings = ['listen_addresses=127.0.0.1', 'unix_socket_directories=', 'max_wal_size=4GB'];
  await supervisor.start({
    name: 'postgres',
    tier: 'server',
    command: [join(bin, 'postgres'), '-D', `${seenAs}/data`, '-p', port, ...settings.map((s) => `--${s}`)],
    options,
    descriptor,
    isReady: () =>
      promisify(execFile)(join(bin, 'pg_isready'), ['-h', '127.0.0.1', '-p', port, '-U', 'assay']).then(
        () => true,
        () => false,
      ),
  });
  return `postgres://assay:${postgresPassword}@127.0.0.1:${port}/postgres`;
}
