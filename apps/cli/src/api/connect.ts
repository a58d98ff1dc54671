import { z } from 'zod';
import { readSettings, urlLike } from '#config/read-settings';
import { Refusal } from '../exit.ts';
import { interruption } from '../interruption.ts';
import type { StackNeeds } from '../local/local-stack.ts';
import { Api } from './client.ts';

const variables = z.object({
  ASSAY_URL: urlLike(/^https?$/, 'https://assay.example.com')
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'cannot hold a password. The key goes in ASSAY_API_KEY')
    .optional(),
  ASSAY_API_KEY: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, 'must be ASCII with no spaces')
    .optional(),
});

/** The server that ASSAY_URL names, if it is set. The local key is never sent there. */
export function namedServer(signal?: AbortSignal): Api | undefined {
  const { ASSAY_URL, ASSAY_API_KEY } = readSettings(variables);
  if (!ASSAY_URL) return undefined;
  if (!ASSAY_API_KEY)
    throw new Refusal('ASSAY_URL is set, so ASSAY_API_KEY must hold a key for that server.');
  return new Api(ASSAY_URL.replace(/(\/graphql)?\/*$/, ''), ASSAY_API_KEY, signal);
}

/** Does the work on the server at ASSAY_URL, else on the local one, which is started if need be. */
export async function withApi<T>(
  needs: StackNeeds,
  work: (api: Api, interrupted: AbortSignal) => Promise<T>,
): Promise<T> {
  const interrupted = interruption();
  const named = namedServer(interrupted);
  if (named) return work(named, interrupted);
  const { withLocalServer } = await import('./local-server.ts');
  return withLocalServer(needs, interrupted, ({ url, adminKey }) =>
    work(new Api(url, adminKey, interrupted), interrupted),
  );
}
