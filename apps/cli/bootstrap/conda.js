import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, findProgram, PACKAGE_ROOT } from './places.js';
import { step } from './steps.js';

/** @returns {string[]} The packages that environment.yml lists. */
function projectPackages() {
  const file = readFileSync(join(PACKAGE_ROOT, 'environment.yml'), 'utf8');
  return file.slice(file.indexOf('dependencies:')).match(/(?<=^ {2}- ).+/gm) ?? [];
}

/**
 * The `bin` folder of a cached conda-forge environment with these packages, made on first use.
 * @param {string[]} [packages]
 * @returns {Promise<string | undefined>} Nothing where no conda client is on PATH.
 */
export async function condaPrograms(packages = projectPackages()) {
  const name = createHash('sha256').update(packages.join()).digest('hex').slice(0, 12);
  const prefix = join(cacheFolder(), `conda-${name}`);
  const complete = join(prefix, '.complete');
  if (!existsSync(complete)) {
    const conda = findProgram(['micromamba', 'mamba', 'conda']);
    if (!conda) return undefined;
    rmSync(prefix, { recursive: true, force: true });
    const create = [conda, 'create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge'];
    await step(`Getting ${packages.join(', ')} from conda-forge`, [...create, ...packages]);
    writeFileSync(complete, '');
  }
  return join(prefix, 'bin');
}
