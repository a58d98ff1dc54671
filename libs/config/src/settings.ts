import { z } from 'zod';
import { readSettings, urlLike, wholeNumber } from './read-settings.ts';

const key = z
  .string({ error: 'must be set (`openssl rand -hex 32` makes one)' })
  .regex(/^[!-~]{8,}$/, 'must be 8 or more ASCII characters with no spaces');

const modelName = z.string().regex(/^[^/]+\/.+/, 'must name a model as PROVIDER/MODEL');

const s3Url = urlLike(/^(https?|file)$/, 'https://KEY:SECRET@HOST:PORT/BUCKET').refine((text) => {
  const url = URL.parse(text);
  if (!url || url.protocol === 'file:') return true;
  return url.username && url.password && /^\/[a-z0-9][a-z0-9.-]{2,62}\/?$/.test(url.pathname);
}, 'must hold a key, a secret and a bucket: https://KEY:SECRET@HOST:PORT/BUCKET');

/** What the gateway and the runner need. docs/configuration.md describes each. */
export const serviceVariables = z.object({
  ASSAY_HOST: z.string().default('127.0.0.1'),
  ASSAY_PORT: wholeNumber(1, 65_535).default(4000),
  ASSAY_PUBLIC_URL: urlLike(/^https?$/, 'https://assay.example.com').optional(),
  ASSAY_ADMIN_KEY: key,
  ASSAY_SECRET_KEY: key,
  ASSAY_DEFAULT_MODEL: modelName.optional(),
  ASSAY_JUDGE_MODEL: modelName.optional(),
  ASSAY_RUNNER_CONCURRENCY: wholeNumber(1, 10_000).default(1024),
  ASSAY_REDIS_PREFIX: z.string().default('assay'),
  ASSAY_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error'], 'must be debug, info, warn or error')
    .default('info'),
  DATABASE_URL: urlLike(/^postgres(ql)?$/, 'postgres://USER:PASSWORD@HOST:PORT/DATABASE'),
  REDIS_URL: urlLike(/^rediss?$/, 'redis://:PASSWORD@HOST:PORT'),
  S3_URL: s3Url,
});

/** The address at which a client on this machine reaches a server that listens on `host`. */
export function localUrl(host: string, port: number): string {
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
}

/** The validated environment of a service. */
export class Settings {
  readonly env: z.infer<typeof serviceVariables> = readSettings(serviceVariables);

  /** The base of every URL that the API returns, with no trailing slash. */
  readonly publicUrl: string =
    this.env.ASSAY_PUBLIC_URL?.replace(/\/+$/, '') ?? localUrl(this.env.ASSAY_HOST, this.env.ASSAY_PORT);
}
