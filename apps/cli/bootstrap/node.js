import { spawn } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { condaPrograms } from './conda.js';
import { cacheFolder } from './places.js';
import { attend, step } from './steps.js';

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

export const NODE_IS_RECENT = major > 24 || (major === 24 && minor >= 15);

/** @returns {Promise<string>} The path of a Node that Assay runs on, fetched if need be. */
export async function recentNode() {
  if (NODE_IS_RECENT) return process.execPath;
  return join((await condaPrograms()) ?? (await nodeFromNpm()), 'node');
}

/** @returns {Promise<string>} */
async function nodeFromNpm() {
  const platform = `${process.platform}-${process.arch}`;
  const name = platform === 'darwin-arm64' ? `node-bin-${platform}` : `node-${platform}`;
  const prefix = join(cacheFolder(), 'node-24');
  const complete = join(prefix, '.complete');
  if (!existsSync(complete)) {
    await step('Getting Node 24 from npm', ['npm', 'install', '--prefix', prefix, `${name}@^24.15`]);
    writeFileSync(complete, '');
  }
  return join(prefix, 'node_modules', name, 'bin');
}

/**
 * An environment in which `node` is this one.
 * @param {string} node
 * @returns {NodeJS.ProcessEnv}
 */
export function environmentWith(node) {
  return { ...process.env, PATH: [dirname(node), process.env.PATH].join(delimiter) };
}

/**
 * Runs a script on that Node and exits as it does. The IPC channel lets it notice this process's death.
 * @param {string} node
 * @param {string[]} args
 * @returns {Promise<never>}
 */
export async function handOver(node, args) {
  const child = spawn(node, args, { stdio: [0, 1, 2, 'ipc'], env: environmentWith(node) });
  process.exit(await attend(child));
}
