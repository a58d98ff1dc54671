import { z } from 'zod';
import { packageFile } from './package-file.ts';
import { readSettings } from './read-settings.ts';

/** The folder that holds the built-in benchmark. */
export function seedFolder(): string {
  return (
    readSettings(z.object({ ASSAY_SEED_DIR: z.string().optional() })).ASSAY_SEED_DIR ?? packageFile('seed')
  );
}
