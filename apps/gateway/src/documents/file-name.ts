import { z } from 'zod';
import { validate } from '#core/validation';

const schema = z.object({
  name: z
    .string("must be given: the file's name")
    .trim()
    .min(1, 'cannot be blank')
    .max(255, 'can have at most 255 characters'),
});

export function checkFileName(name: unknown): string {
  return validate(schema, { name }).name;
}
