import { globSync, mkdirSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { dataFolderPath } from '#config/local-settings';
import { Refusal } from '../exit.ts';
import { unlessAborted } from '../interruption.ts';
import { DataFolder } from '../local/data-folder.ts';
import { ACCESS_FILE, type LocalAccess, LocalStack, type StackNeeds } from '../local/local-stack.ts';
import { freePort } from '../local/ports.ts';
import { identify, isAlive, type ProcessIdentity, waitUntil } from '../local/processes.ts';
import { RefusedSettings } from '../local/supervisor.ts';
import { warn } from '../output/terminal.ts';

/** A file for each command that is using a stack which another process started. */
const GUESTS = 'run/guests';

export const localFolder = (): DataFolder => new DataFolder(dataFolderPath());

/** How to reach the folder's stack, if it is running and ready. */
export function accessTo(folder: DataFolder): LocalAccess | undefined {
  return folder.holder() && folder.read<LocalAccess>(ACCESS_FILE);
}

function hasGuests(folder: DataFolder): boolean {
  return globSync(`${GUESTS}/*.json`, { cwd: folder.root }).some((file) => {
    const guest = folder.read<ProcessIdentity>(file);
    return guest !== undefined && isAlive(guest);
  });
}

/** Does the work on the folder's running stack, and keeps a host that is only passing through from stopping it. */
export async function asGuest<T>(folder: DataFolder, work: () => Promise<T>): Promise<T> {
  const mine = `${GUESTS}/${process.pid}.json`;
  mkdirSync(folder.path(GUESTS), { recursive: true });
  folder.write(mine, identify(process.pid));
  try {
    return await work();
  } finally {
    rmSync(folder.path(mine), { force: true });
  }
}

/** Nothing when another process took the folder first. */
async function startStack(
  stack: LocalStack,
  needs: StackNeeds,
  interrupted: AbortSignal,
): Promise<LocalAccess | undefined> {
  // Nobody else needs to find this stack by its port, so 4000 need not be free.
  process.env.ASSAY_PORT ||= String(await freePort());
  try {
    return await unlessAborted(stack.start(needs), interrupted);
  } catch (error) {
    if (error instanceof RefusedSettings) throw new Refusal('The local Assay did not start.');
    const holder = stack.folder.holder();
    if (holder && holder.pid !== process.pid) return undefined;
    throw error;
  }
}

/** Uses the local stack that is running, or runs one for as long as this command and its guests need it. */
export async function withLocalServer<T>(
  needs: StackNeeds,
  interrupted: AbortSignal,
  work: (access: LocalAccess) => Promise<T>,
): Promise<T> {
  const folder = localFolder();
  for (;;) {
    const running = accessTo(folder);
    if (needs.runsModels && running?.runsModels === false) {
      warn('Another `assay` command is using the local servers, with no runner. Waiting for it to end…');
      await waitUntil(() => interrupted.aborted || accessTo(folder)?.runsModels !== false, Infinity);
    } else if (running) {
      return asGuest(folder, () => work(running));
    } else if (!folder.holder()) {
      const stack = new LocalStack();
      try {
        const access = await startStack(stack, needs, interrupted);
        if (access) return await work(access);
      } finally {
        if (folder.holder()?.pid === process.pid && hasGuests(folder)) {
          warn('Another `assay` command is using the local servers. They stop when it ends.');
          await waitUntil(() => !hasGuests(folder), Infinity);
        }
        await stack.stop();
      }
    }
    await sleep(100, undefined, { signal: interrupted });
  }
}
