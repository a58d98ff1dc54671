import { z } from 'zod';

/** The exit status of a service that cannot start as configured (EX_CONFIG). Restarting it will not help. */
export const BAD_SETTING_STATUS = 78;

/** A setting that stops a service from starting. The message is one line, and never holds a secret. */
export class SettingError extends Error {}

/** Validates environment variables. An empty variable counts as unset. */
export function readSettings<T>(schema: z.ZodType<T>, env: NodeJS.ProcessEnv = process.env): T {
  const parsed = schema.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (parsed.success) return parsed.data;
  throw new SettingError(
    parsed.error.issues.map((issue) => `${issue.path.join('.')} ${issue.message}.`).join(' '),
  );
}

export function wholeNumber(min: number, max: number): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).refine((n) => Number.isInteger(n) && n >= min && n <= max, { error });
}

export function urlLike(protocol: RegExp, example: string): z.ZodType<string> {
  return z.url({ protocol, error: `must be a URL like ${example}` });
}
