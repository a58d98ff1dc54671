import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** When a live process started. With its id, this tells it from a later process that was given the same id. */
export function startTimeOf(pid: number): string | undefined {
  if (process.platform !== 'linux') {
    return (
      spawnSync('ps', ['-o', 'lstart=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim() || undefined
    );
  }
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
    return fields[0] === 'Z' ? undefined : `${boot}:${fields[19]}`;
  } catch {
    return undefined;
  }
}

export interface ProcessIdentity {
  pid: number;
  startTime: string | undefined;
}

export function identify(pid: number): ProcessIdentity {
  return { pid, startTime: startTimeOf(pid) };
}

export function isAlive({ pid, startTime }: ProcessIdentity): boolean {
  return startTime !== undefined && startTimeOf(pid) === startTime;
}

/** Polls until `check` holds. False if the time runs out first. */
export async function waitUntil(
  check: () => boolean | Promise<boolean>,
  timeoutMs: number,
): Promise<boolean> {
  const deadline = performance.now() + timeoutMs;
  while (!(await check())) {
    if (performance.now() > deadline) return false;
    await sleep(25);
  }
  return true;
}

/** Asks a process to stop, and kills it if it does not. SIGINT is PostgreSQL's fast, clean shutdown. */
export async function terminate(target: ProcessIdentity): Promise<void> {
  for (const signal of ['SIGINT', 'SIGKILL']) {
    if (!isAlive(target)) return;
    try {
      process.kill(target.pid, signal);
      process.kill(target.pid, 'SIGCONT');
    } catch {
      return;
    }
    await waitUntil(() => !isAlive(target), 30_000);
  }
}
