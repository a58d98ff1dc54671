import { z } from 'zod';
import { ROLES } from '#core/access/roles';
import { readSettings, SettingError, urlLike } from './read-settings.ts';
import { serviceVariables } from './settings.ts';

const commaList = z.string().transform((text) =>
  text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean),
);

const origin = z
  .string()
  .refine(
    (text) => /^https?:\/\/[^/*?#@]+\/?$/i.test(text) && URL.canParse(text),
    'must be an exact origin, like https://app.example.com',
  )
  .transform((text) => new URL(text).origin);

const GRANT = 'must be VALUE=ROLE, like ml-team=OPERATOR';
const grant = z
  .string()
  .transform((text): unknown => /^(.+?) *= *([^=]+)$/.exec(text)?.slice(1))
  .pipe(z.tuple([z.string(), z.enum(ROLES, GRANT)], GRANT));

const variables = z.object({
  ASSAY_ALLOWED_ORIGINS: commaList.pipe(z.array(origin)).default([]),
  ASSAY_FALLBACK_SECRET_KEY: serviceVariables.shape.ASSAY_SECRET_KEY.optional(),
  ASSAY_OIDC_ISSUER: urlLike(/^https?$/, 'https://login.example.com').optional(),
  ASSAY_OIDC_AUDIENCE: z.string().optional(),
  ASSAY_OIDC_JWKS_URL: urlLike(/^https?$/, 'https://login.example.com/keys').optional(),
  ASSAY_OIDC_ROLE_CLAIM: z.string().default('roles'),
  ASSAY_OIDC_ROLE_MAP: commaList.pipe(z.array(grant)).default(ROLES.map((role) => [role, role])),
});

export type AccessSettings = z.infer<typeof variables>;

/** Who may reach the API, and from where. docs/access.md describes each. */
export function accessSettings(env = process.env): AccessSettings {
  const settings = readSettings(variables, env);
  const { ASSAY_OIDC_ISSUER: issuer, ASSAY_OIDC_AUDIENCE: audience, ASSAY_OIDC_JWKS_URL: keys } = settings;
  // With no audience, a token that the issuer made for any other application would be let in.
  if ((issuer || audience || keys) && !(issuer && audience)) {
    throw new SettingError('Sign-in by OIDC needs both ASSAY_OIDC_ISSUER and ASSAY_OIDC_AUDIENCE.');
  }
  return settings;
}
