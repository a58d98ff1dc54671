import { spawnSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { condaPrograms } from '../../bootstrap/conda.js';
import { findProgram, pathFolders } from '../../bootstrap/places.js';
import { SetupError } from '../../bootstrap/steps.js';
import { installSystemPackage } from './system-packages.ts';

export interface PostgresPrograms {
  bin: string;
  major: number;
}

const OLDEST_POSTGRES = 15;

/** conda-forge's programs first, then the system's. */
async function programFolders(): Promise<string[]> {
  const conda = await condaPrograms();
  return conda ? [conda, ...pathFolders()] : pathFolders();
}

function postgresAmong(folders: string[], wanted: number | undefined): PostgresPrograms | undefined {
  const offPath = globSync(['/usr/lib/postgresql/*/bin', '/{opt/homebrew,usr/local}/opt/postgresql*/bin']);
  for (const folder of [...folders, ...offPath.toSorted().toReversed()]) {
    const initdb = findProgram(['initdb'], [folder]);
    if (!initdb) continue;
    const bin = dirname(initdb);
    const { stdout } = spawnSync(join(bin, 'postgres'), ['--version'], { encoding: 'utf8' });
    const major = Number(/\d+/.exec(stdout ?? '')?.[0]);
    if (wanted === undefined ? major >= OLDEST_POSTGRES : major === wanted) return { bin, major };
  }
  return undefined;
}

/** PostgreSQL's programs, of the major version that made the data folder if it has one. */
export async function findPostgres(wanted: number | undefined): Promise<PostgresPrograms> {
  const present = postgresAmong(await programFolders(), wanted);
  if (present) return present;
  const title = wanted ? `PostgreSQL ${wanted}, which made this data folder,` : 'PostgreSQL';
  const fetched = wanted && (await condaPrograms([`postgresql=${wanted}`]));
  if (!fetched) {
    const apt = wanted ? `postgresql-${wanted}` : 'postgresql';
    await installSystemPackage({ title, apt, brew: `postgresql@${wanted ?? 18}` });
  }
  const installed = postgresAmong(fetched ? [fetched] : pathFolders(), wanted);
  if (installed) return installed;
  throw new SetupError(`Assay needs PostgreSQL ${wanted ?? `${OLDEST_POSTGRES} or later`}, and found none.`);
}

export async function findRedis(): Promise<string> {
  const names = ['valkey-server', 'redis-server'];
  const present = findProgram(names, await programFolders());
  if (present) return present;
  await installSystemPackage({ title: 'Redis', apt: 'redis-server', brew: 'valkey' });
  return findProgram(names) ?? 'redis-server';
}

export async function findMinio(): Promise<string | undefined> {
  return findProgram(['minio'], await programFolders());
}
