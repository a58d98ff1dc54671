import { z } from 'zod';
import type { ProviderKind } from '#core/models/provider';
import { readSettings } from './read-settings.ts';

const PROVIDERS: [variable: string, name: string, kind: ProviderKind][] = [
  ['OPENAI_API_KEY', 'openai', 'OPENAI'],
  ['ANTHROPIC_API_KEY', 'anthropic', 'ANTHROPIC'],
  ['GEMINI_API_KEY', 'gemini', 'GEMINI'],
  ['OPENROUTER_API_KEY', 'openrouter', 'OPENROUTER'],
  ['AWS_BEARER_TOKEN_BEDROCK', 'bedrock', 'BEDROCK'],
];

/** The providers that environment variables can give, each with its key if it is set. */
export function environmentProviders(): { name: string; kind: ProviderKind; apiKey: string | undefined }[] {
  const key = z
    .string()
    .trim()
    .regex(/^[!-~]*$/, 'must be ASCII with no spaces')
    .optional();
  const keys = readSettings(z.object(Object.fromEntries(PROVIDERS.map(([variable]) => [variable, key]))));
  return PROVIDERS.map(([variable, name, kind]) => ({ name, kind, apiKey: keys[variable] }));
}
