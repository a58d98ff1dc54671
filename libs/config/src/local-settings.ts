import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { readSettings, wholeNumber } from './read-settings.ts';
import { serviceVariables } from './settings.ts';

/** Local mode makes the keys and servers that are not given. */
const localVariables = serviceVariables
  .partial({
    ASSAY_ADMIN_KEY: true,
    ASSAY_SECRET_KEY: true,
    DATABASE_URL: true,
    REDIS_URL: true,
    S3_URL: true,
  })
  .extend({ ASSAY_RUNNERS: wholeNumber(0, 64).default(1) });

export type LocalSettings = z.infer<typeof localVariables>;

export function readLocalSettings(): LocalSettings {
  return readSettings(localVariables);
}

export function dataFolderPath(): string {
  const { ASSAY_DATA_DIR, XDG_DATA_HOME } = process.env;
  return resolve(ASSAY_DATA_DIR || join(XDG_DATA_HOME || join(homedir(), '.local/share'), 'assay'));
}
