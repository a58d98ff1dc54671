import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const ROOT = dirname(createRequire(import.meta.url).resolve('assay/package.json'));

/** A file that ships with Assay, by its path from the package's root. */
export function packageFile(path: string): string {
  return join(ROOT, path);
}
