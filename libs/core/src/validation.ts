import { z } from 'zod';
import { badInput } from './errors.ts';

/** Checks a caller's input, and names the field at fault. Messages in schemas continue the field's name. */
export function validate<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `\`${path.join('.')}\` ${message}.` : `${message}.`,
  );
  throw badInput(problems.slice(0, 5).join(' '));
}

/** The name of a dataset, an agent, an evaluation or a key. */
export const displayName = z
  .string('cannot be null')
  .trim()
  .min(1, 'cannot be blank')
  .max(200, 'can have at most 200 characters');

export const searchText = z.string().max(500, 'can have at most 500 characters').nullish();

export function between(min: number, max: number): z.ZodNumber {
  const error = `must be from ${min} to ${max}`;
  return z.number(error).min(min, error).max(max, error);
}

/** Text that may be left out. Blank means none, and absent stays absent so that an update can keep it. */
export const optionalText = z
  .string()
  .nullish()
  .transform((text) => (text?.trim() === '' ? null : text));

/** The fields that an update gives. */
export function givenFields<T extends object>(changes: T): { [K in keyof T]?: Exclude<T[K], undefined> } {
  return Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)) as never;
}
