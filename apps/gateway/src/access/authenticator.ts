import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import type { RequestHandler } from 'express';
import { accessSettings } from '#config/access-settings';
import { log } from '#config/log';
import { Settings } from '#config/settings';
import type { AssayError } from '#core/errors';
import type { ApiKeyRecord } from '#storage/access/api-key.entity';
import { ApiKeyRepository } from '#storage/access/api-key.repository';
import { currentRequest } from '../http/requests.ts';
import { type Caller, isPast, unauthenticated } from './caller.ts';
import type { TokenVerifier } from './token-verifier.ts';

/** A key's last use is written this seldom, so that reads stay reads. */
const LAST_USE_PRECISION_MS = 60_000;

const JWT = /^[\w-]+\.[\w-]+\.[\w-]*$/;

export const hashKey = (key: string): string => hash('sha256', key);

function faultOf(key: ApiKeyRecord | null | undefined): AssayError | undefined {
  const fault = !key
    ? 'is not valid'
    : key.revokedAt
      ? 'was revoked'
      : isPast(key.expiresAt) && 'has expired';
  return fault ? unauthenticated(`The API key ${fault}. Ask an admin for a new one.`) : undefined;
}

async function tokenVerifier(): Promise<TokenVerifier | undefined> {
  const settings = accessSettings();
  if (!settings.ASSAY_OIDC_ISSUER) return undefined;
  const library = await import('./token-verifier.ts');
  return new library.TokenVerifier(settings.ASSAY_OIDC_ISSUER, settings);
}

@Injectable()
export class Authenticator {
  private readonly adminHash: Buffer;
  private readonly callers = new WeakMap<IncomingMessage, Promise<Caller>>();
  private tokens: TokenVerifier | undefined;

  constructor(
    { env }: Settings,
    private readonly keys: ApiKeyRepository,
  ) {
    this.adminHash = Buffer.from(hashKey(env.ASSAY_ADMIN_KEY));
  }

  async onModuleInit(): Promise<void> {
    this.tokens = await tokenVerifier();
  }

  /** Who sent this value of the Authorization header. */
  async identify(authorization: unknown): Promise<Caller> {
    const key = typeof authorization === 'string' ? /^Bearer +(\S+) *$/i.exec(authorization)?.[1] : undefined;
    if (!key) throw unauthenticated('No API key was sent. Send `Authorization: Bearer <key>`.');
    const keyHash = hashKey(key);
    if (timingSafeEqual(Buffer.from(keyHash), this.adminHash)) {
      return {
        id: 'admin',
        name: 'ASSAY_ADMIN_KEY',
        role: 'ADMIN',
        credential: 'admin-key',
        expiresAt: null,
      };
    }
    return this.tokens && JWT.test(key) ? this.tokens.verify(key) : this.identifyKey(keyHash);
  }

  /** Worked out once a request. */
  callerOf(request: IncomingMessage): Promise<Caller> {
    const caller =
      this.callers.get(request) ??
      this.identify(request.headers.authorization).then((found) => {
        Object.assign(currentRequest() ?? {}, { callerId: found.id });
        return found;
      });
    this.callers.set(request, caller);
    return caller;
  }

  readonly admit: RequestHandler = async (request, _response, next) => {
    await this.callerOf(request);
    next();
  };

  /** For each of these callers, why it is no longer welcome, if it is not. One query serves them all. */
  async lapses(callers: Caller[]): Promise<(AssayError | undefined)[]> {
    const ids = callers.map(({ credential, id }) => (credential === 'api-key' ? id : ''));
    // While PostgreSQL is down nothing can be revoked, but time still passes.
    const keys = await this.keys.findMany(ids).catch(() => undefined);
    return callers.map(({ credential, expiresAt }, at) => {
      if (credential === 'api-key' && keys) return faultOf(keys[at]);
      return isPast(expiresAt)
        ? unauthenticated('The key or token has expired. Connect with a new one.')
        : undefined;
    });
  }

  private async identifyKey(keyHash: string): Promise<Caller> {
    const key = await this.keys.findByHash(keyHash);
    const fault = faultOf(key);
    if (fault || !key) throw fault as AssayError;
    const { id, name, role, expiresAt, lastUsedAt } = key;
    if (Date.now() - (lastUsedAt?.getTime() ?? 0) > LAST_USE_PRECISION_MS) {
      await this.keys.markUsed(id).catch((err: unknown) => log.warn({ err }, "A key's use was not recorded"));
    }
    return { id, name, role, credential: 'api-key', expiresAt };
  }
}
