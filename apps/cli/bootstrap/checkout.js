// Behind the npm scripts: readies a checkout (Node 24, packages, build), then runs the script it is given.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { environmentWith, handOver, recentNode } from './node.js';
import { PACKAGE_ROOT } from './places.js';
import { exitWith, step } from './steps.js';

/** @type {(file: string) => string} */
const readIfPresent = (file) => (existsSync(file) ? readFileSync(file, 'utf8') : '');

/** @type {(node: string) => Promise<void>} */
async function install(node) {
  const stamp = 'node_modules/.assay-lockfile';
  const wanted = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
  if (readIfPresent(stamp) === wanted) return;
  const command = ['npm', 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  await step('Installing packages', command, { env: environmentWith(node) });
  writeFileSync(stamp, wanted);
}

/** @type {(node: string) => Promise<void>} */
async function build(node) {
  const stamp = 'dist/sources.json';
  const sources = ['apps', 'libs']
    .flatMap((top) => readdirSync(top, { recursive: true, encoding: 'utf8' }).map((file) => join(top, file)))
    .filter((file) => /(?<!\.spec)\.[jt]sx?$/.test(file))
    .concat('tsconfig.json', 'tsconfig.build.json');
  const wanted = JSON.stringify(Object.fromEntries(sources.map((file) => [file, statSync(file).mtimeMs])));
  const built = readIfPresent(stamp);
  if (built === wanted) return;
  // tsc leaves a deleted source's output behind, where it would still be found as a migration.
  const deleted = Object.keys(JSON.parse(built || '{}')).some((file) => !existsSync(file));
  if (deleted) rmSync('dist', { recursive: true, force: true });
  await step('Building', [node, 'node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json', '--noCheck']);
  writeFileSync(stamp, wanted);
}

/**
 * npm cannot pass on a SIGKILL, so its death is noticed instead.
 * @returns {void}
 */
function exitWithParent() {
  const parent = process.ppid;
  setInterval(() => process.ppid === parent || process.exit(1), 250).unref();
}

try {
  process.chdir(PACKAGE_ROOT);
  exitWithParent();
  const node = await recentNode();
  await install(node);
  await build(node);
  if (process.argv.length > 2) await handOver(node, process.argv.slice(2));
} catch (error) {
  exitWith(error);
}
