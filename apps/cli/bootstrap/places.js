// This folder is plain JavaScript with no dependencies: it runs on Node 20, before anything is installed.
import { accessSync, constants, existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

export const IS_ROOT = process.getuid?.() === 0;

/** @type {(folder: string) => string} */
const nearestPackage = (folder) =>
  existsSync(join(folder, 'package.json')) ? folder : nearestPackage(dirname(folder));

export const PACKAGE_ROOT = nearestPackage(import.meta.dirname);

/**
 * Where downloaded programs are kept. Root's are outside its home, which PostgreSQL's user cannot enter.
 * @returns {string}
 */
export function cacheFolder() {
  if (process.env.ASSAY_CACHE_DIR) return process.env.ASSAY_CACHE_DIR;
  if (IS_ROOT) return '/var/cache/assay';
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'assay');
}

/**
 * The first of these programs that is in one of the folders.
 * @param {string[]} names
 * @param {string[]} [folders]
 * @returns {string | undefined}
 */
export function findProgram(names, folders = pathFolders()) {
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

/** @returns {string[]} */
export function pathFolders() {
  return (process.env.PATH ?? '').split(delimiter).filter(Boolean);
}

/** @type {(file: string) => boolean} */
function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
