import { quoted } from '#core/errors';
import { type Api, hasCode } from '../api/client.ts';
import { Refusal } from '../exit.ts';
import {
  CreateProviderDocument,
  type ProviderFieldsFragment,
  ProvidersDocument,
  UpdateProviderDocument,
} from '../generated/api.ts';
import { warn } from '../output/terminal.ts';
import type { ProviderOptions } from '../program/options.ts';
import type { ProviderAddress } from '../program/values.ts';

/** A variable of its own, so that no key meant for another provider can reach this address. */
const keyVariableOf = (name: string): string =>
  `ASSAY_PROVIDER_KEY_${name.toUpperCase().replace(/\W/g, '_')}`;

const canonical = (url: string): string => new URL(url).href.replace(/\/+$/, '');

async function reuse(
  api: Api,
  present: ProviderFieldsFragment,
  { name, url }: ProviderAddress,
  options: ProviderOptions,
): Promise<void> {
  const { id, kind, baseUrl, hasApiKey, maxConcurrency } = present;
  const apiKey = process.env[keyVariableOf(name)] || null;
  const moves = baseUrl === null || canonical(baseUrl) !== canonical(url);
  if (moves && kind !== 'OPENAI_COMPATIBLE') {
    throw new Refusal(
      `The server already has a provider ${quoted(name)}, of kind ${kind}. Choose another name.`,
    );
  }
  if (moves && !options.replaceProvider) {
    throw new Refusal(
      `The provider ${quoted(name)} is already at ${baseUrl}. Choose another name, or add --replace-provider to move it for everyone${hasApiKey ? ' and drop its stored key' : ''}.`,
    );
  }
  const retunes = options.concurrency !== undefined && options.concurrency !== maxConcurrency;
  if (options.dryRun || (!moves && !apiKey && !retunes)) return;
  const input = {
    maxConcurrency: options.concurrency,
    ...(moves ? { baseUrl: url, apiKey } : { apiKey: apiKey ?? undefined }),
  };
  await api.ask(UpdateProviderDocument, { id, input });
  if (moves)
    warn(
      `Moved the provider ${name} from ${baseUrl} to ${url}${hasApiKey ? ', and dropped its stored key' : ''}.`,
    );
  if (apiKey) warn(`The provider ${name} now has the key in ${keyVariableOf(name)}.`);
}

async function ensureProvider(api: Api, address: ProviderAddress, options: ProviderOptions): Promise<void> {
  const { name, url } = address;
  const present = (await api.ask(ProvidersDocument, {})).providers.find((provider) => provider.name === name);
  if (present) return reuse(api, present, address, options);
  const apiKey = process.env[keyVariableOf(name)] || null;
  await api.ask(CreateProviderDocument, {
    input: { name, kind: 'OPENAI_COMPATIBLE', baseUrl: url, apiKey, maxConcurrency: options.concurrency },
  });
}

/** Gives the server each `--provider`. One that it has is never moved unasked, nor changed by a dry run. */
export async function ensureProviders(api: Api, options: ProviderOptions): Promise<void> {
  for (const address of options.provider ?? []) {
    await ensureProvider(api, address, options).catch((error: unknown) => {
      // Another job made it at the same moment.
      if (!hasCode(error, 'CONFLICT')) throw error;
      return ensureProvider(api, address, options);
    });
  }
}
