import { existsSync, mkdtempDisposableSync, statSync, symlinkSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { create } from 'tar';
import { accessTo, asGuest, localFolder } from '../api/local-server.ts';
import { DOCUMENTS, DUMP, requirePrivateStores, runTool, withPostgres } from '../backups/contents.ts';
import { Refusal } from '../exit.ts';
import { prepareToWrite, writeWhole } from '../files.ts';
import { interruption, unlessAborted } from '../interruption.ts';
import { type DataFolder, RECORD } from '../local/data-folder.ts';
import type { LocalAccess } from '../local/local-stack.ts';
import { print, styled } from '../output/terminal.ts';

function requireOwnServers(folder: DataFolder, { servers }: LocalAccess): void {
  const { postgresPassword, minioPassword } = folder.record();
  const ownStore = servers.S3_URL.includes(minioPassword) || servers.S3_URL.startsWith('file:');
  if (!servers.DATABASE_URL.includes(postgresPassword) || !ownStore) {
    throw new Refusal("The running Assay keeps its data on other servers. Use those servers' own tools.");
  }
}

async function pack(
  folder: DataFolder,
  databaseUrl: string,
  file: string,
  interrupted: AbortSignal,
): Promise<void> {
  using scratch = mkdtempDisposableSync(folder.path('run/backup-'));
  // The database goes first. Documents never change, so every one that it refers to is still there afterwards.
  const args = ['--format=custom', '--compress=0', '--file', join(scratch.path, DUMP)];
  await runTool(folder, databaseUrl, { doing: 'Saving the database', tool: 'pg_dump', args });
  const members = [RECORD, ...DOCUMENTS].filter((member) => existsSync(folder.path(member)));
  for (const member of members) {
    mkdirSync(dirname(join(scratch.path, member)), { recursive: true });
    symlinkSync(folder.path(member), join(scratch.path, member));
  }
  const options = {
    cwd: scratch.path,
    follow: true,
    portable: true,
    strict: true,
    gzip: { level: 3 },
    mode: 0o600,
  };
  await writeWhole(file, (draft) =>
    unlessAborted(create({ ...options, file: draft }, [DUMP, ...members]), interrupted),
  );
}

export async function backup(given: string | undefined): Promise<void> {
  const file = given ?? `assay-backup-${new Date().toISOString().slice(0, 19).replaceAll(':', '')}.tgz`;
  const folder = localFolder();
  requirePrivateStores();
  if (!existsSync(folder.path('postgres/data')))
    throw new Refusal(`There is no data in ${folder.root} to back up.`);
  prepareToWrite(file);

  const interrupted = interruption();
  const running = accessTo(folder);
  if (running) {
    requireOwnServers(folder, running);
    await asGuest(folder, () => pack(folder, running.servers.DATABASE_URL, file, interrupted));
  } else {
    await folder.lock();
    await withPostgres(folder, (url) => pack(folder, url, file, interrupted)).finally(() => folder.unlock());
  }
  const megabytes = (statSync(file).size / 1e6).toFixed(1);
  print(styled([], `Saved ${file} (${megabytes} MB). It holds Assay's keys, so keep it private.`));
  if (process.env.ASSAY_SECRET_KEY)
    print('ASSAY_SECRET_KEY is not in it. Keep that too: provider keys need it.');
}
