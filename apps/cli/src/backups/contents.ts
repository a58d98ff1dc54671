// What a backup holds, and the PostgreSQL tools that move it.
import { dirname, join } from 'node:path';
import { readLocalSettings } from '#config/local-settings';
import { step } from '../../bootstrap/steps.js';
import { Refusal } from '../exit.ts';
import type { DataFolder } from '../local/data-folder.ts';
import { startPostgres } from '../local/postgres-server.ts';
import { findPostgres } from '../local/server-programs.ts';
import { Supervisor } from '../local/supervisor.ts';

export const DUMP = 'database.dump';
/** The documents, in either kind of store. The rest of MinIO's folder is scratch that it makes again. */
export const DOCUMENTS = ['documents', 'minio/assay', 'minio/.minio.sys/format.json'];

export function requirePrivateStores(): void {
  const settings = readLocalSettings();
  const external = (['DATABASE_URL', 'S3_URL'] as const).find((name) => settings[name]);
  if (external) {
    throw new Refusal(
      `${external} is set, so the data is not all in the data folder. Use that server's own tools.`,
    );
  }
}

/** Runs the folder's PostgreSQL alone, so that no run goes on meanwhile. The caller holds the folder's lock. */
export async function withPostgres(folder: DataFolder, work: (url: string) => Promise<void>): Promise<void> {
  const supervisor = new Supervisor(folder);
  try {
    await supervisor.stopLeftovers();
    await work(await startPostgres(folder, supervisor));
  } finally {
    await supervisor.stop();
  }
}

interface ToolCall {
  doing: string;
  tool: 'pg_dump' | 'pg_restore';
  args: string[];
}

export async function runTool(
  folder: DataFolder,
  databaseUrl: string,
  { doing, tool, args }: ToolCall,
): Promise<void> {
  const { bin } = await findPostgres(folder.record().postgresMajor);
  const url = new URL(databaseUrl);
  // Anyone on the machine can read a command line, so the password goes by the environment.
  const env = { PATH: dirname(process.execPath), PGPASSWORD: url.password };
  url.password = '';
  await step(doing, [join(bin, tool), '--dbname', url.href, '--no-owner', '--no-privileges', ...args], {
    env,
  });
}
