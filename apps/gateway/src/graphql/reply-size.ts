import type { FormattedExecutionResult } from 'graphql';
import { limitExceeded } from '#core/errors';
import { formatBytes } from '#core/limits';
import { refusalFor } from './errors.ts';

/** A reply is held several times over as it is written out, and must fit a gateway with 1 GiB. */
const REPLY_BYTES = 128 * 1024 * 1024;

/** A character counts as a byte, so that no text has to be read. */
function sizeOf(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 1;
  let size = 0;
  for (const key in value) size += key.length + sizeOf(Reflect.get(value, key));
  return size;
}

/** What to send in the place of data that is too large. A query's cost cannot tell how long its texts are. */
export function oversizedReply(data: unknown): FormattedExecutionResult | undefined {
  if (sizeOf(data) <= REPLY_BYTES) return undefined;
  const refusal = limitExceeded(
    `The operation ran, but its reply is over the limit of ${formatBytes(REPLY_BYTES)}. ` +
      'Ask for fewer fields, or for smaller pages with `first`.',
  );
  return { data: null, errors: [refusalFor(refusal)] };
}
