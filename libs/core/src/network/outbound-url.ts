import { z } from 'zod';
import { isRefusedHost } from './addresses.ts';

/** A URL that Assay will call, as it is saved. What its name resolves to is checked at each connection. */
export const outboundUrl = z
  .url({ protocol: /^https?$/, error: 'must be an http or https URL', abort: true })
  .refine((url) => !isRefusedHost(new URL(url).hostname), 'cannot be a link-local or cloud metadata address');
