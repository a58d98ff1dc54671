import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { basename } from 'node:path';

/** A failure that the user can mend, shown as one line with no stack. */
export class SetupError extends Error {}

/** @type {(message: string) => void} */
export const say = (message) => console.error(message);

/**
 * Prints a set-up failure and exits.
 * @param {unknown} error
 * @param {number} [status]
 * @returns {never}
 */
export function exitWith(error, status = 1) {
  console.error(error instanceof SetupError ? `assay: ${error.message}` : error);
  process.exit(status);
}

/**
 * Runs a program to its end and gives its exit status. Signals that stop this process go to it instead.
 * @param {import('node:child_process').ChildProcess} child
 * @returns {Promise<number>}
 */
export async function attend(child) {
  /** @type {NodeJS.Signals[]} */
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  /** @type {(signal: NodeJS.Signals) => void} */
  const forward = (signal) => void child.kill(signal);
  for (const signal of signals) process.on(signal, forward);
  const [code, signal] = /** @type {[number | null, NodeJS.Signals]} */ (await once(child, 'exit'));
  for (const name of signals) process.off(name, forward);
  return code ?? 128 + constants.signals[signal];
}

/**
 * Announces a set-up step and runs it, showing its output only if it fails.
 * @param {string} doing
 * @param {string[]} command
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<void>}
 */
export async function step(doing, [program = '', ...args], options = {}) {
  say(`${doing}…`);
  // Programs fetched by root must be readable by the user that PostgreSQL runs as.
  const mask = process.umask(0o022);
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  process.umask(mask);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => (output += text));
  const status = await attend(child);
  if (status === 0) return;
  if (child.killed) process.exit(status);
  console.error(output.trimEnd());
  throw new SetupError(`${doing} failed: ${basename(program)} ended with status ${status}.`);
}
