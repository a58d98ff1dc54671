import { existsSync, mkdirSync, mkdtempDisposableSync, mkdtempSync, renameSync } from 'node:fs';
import { extract } from 'tar';
import { messageOf } from '#core/errors';
import { localFolder } from '../api/local-server.ts';
import { DUMP, requirePrivateStores, runTool, withPostgres } from '../backups/contents.ts';
import { Refusal } from '../exit.ts';
import { requireFile } from '../files.ts';
import { interruption } from '../interruption.ts';
import { DataFolder, RECORD } from '../local/data-folder.ts';
import { Supervisor } from '../local/supervisor.ts';
import { print, styled } from '../output/terminal.ts';

const DATA = [RECORD, 'postgres', 'minio', 'documents'];

const dataIn = (folder: DataFolder): string[] => DATA.filter((name) => existsSync(folder.path(name)));

function moveData(from: DataFolder, to: DataFolder): void {
  for (const name of dataIn(from)) renameSync(from.path(name), to.path(name));
}

/** Builds a whole data folder from the backup, so that nothing is replaced until it has proved good. */
async function rebuild(file: string, draft: DataFolder): Promise<void> {
  await extract({ file, cwd: draft.root, strict: true, preserveOwner: false }).catch((error: unknown) => {
    throw new Refusal(`${file} is damaged, or is not a backup (${messageOf(error)}).`);
  });
  if (![RECORD, DUMP].every((member) => existsSync(draft.path(member)))) {
    throw new Refusal(`${file} was not made by \`assay backup\`.`);
  }
  for (const name of ['run', 'logs']) mkdirSync(draft.path(name), { recursive: true });
  // A dump fits any later PostgreSQL, so the folder takes the one that this machine has.
  draft.record({ postgresMajor: undefined });
  const args = ['--exit-on-error', draft.path(DUMP)];
  await withPostgres(draft, (url) =>
    runTool(draft, url, { doing: 'Restoring the database', tool: 'pg_restore', args }),
  );
}

export async function restore(file: string, { replace }: { replace?: boolean }): Promise<void> {
  requireFile(file);
  requirePrivateStores();
  const interrupted = interruption();
  const folder = localFolder();
  await folder.lock();
  try {
    const hasData = dataIn(folder).length > 0;
    if (hasData && !replace) {
      throw new Refusal(
        `${folder.root} already holds data. Add --replace to set it aside, or set ASSAY_DATA_DIR to another folder.`,
      );
    }
    await new Supervisor(folder).stopLeftovers();
    using scratch = mkdtempDisposableSync(folder.path('restoring-'));
    const draft = new DataFolder(scratch.path);
    await rebuild(file, draft);
    interrupted.throwIfAborted();
    if (hasData) {
      const aside = new DataFolder(mkdtempSync(folder.path('replaced-')));
      moveData(folder, aside);
      print(styled([], `The earlier data is in ${aside.root}. Delete that when you no longer want it.`));
    }
    moveData(draft, folder);
    print(styled([], `Restored ${file} to ${folder.root}.`));
  } finally {
    folder.unlock();
  }
}
