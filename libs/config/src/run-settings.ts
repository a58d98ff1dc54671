import { z } from 'zod';
import { readSettings, wholeNumber } from './read-settings.ts';

const variables = z.object({
  // A service has 25 s in all to stop.
  ASSAY_SHUTDOWN_GRACE_SECONDS: wholeNumber(0, 20).default(15),
  ASSAY_RUN_RETENTION_DAYS: wholeNumber(1, 36_500).optional(),
});

export const runSettings = (): z.infer<typeof variables> => readSettings(variables);
