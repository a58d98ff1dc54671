import { createRemoteJWKSet, errors, type JWTPayload, jwtVerify, type JWTVerifyGetKey } from 'jose';
import { z } from 'zod';
import type { AccessSettings } from '#config/access-settings';
import { log } from '#config/log';
import { type Role, ROLES } from '#core/access/roles';
import { AssayError, unavailable } from '#core/errors';
import { type Caller, unauthenticated } from './caller.ts';

const discovery = z.object({ jwks_uri: z.url() });

/** A claim by its own name, which may hold dots, or else by a path such as `realm_access.roles`. */
function claimAt(claims: JWTPayload, name: string): unknown {
  const step = (value: unknown, key: string): unknown => (value as JWTPayload | undefined)?.[key];
  return claims[name] ?? name.split('.').reduce(step, claims);
}

function refusalOf(error: unknown): AssayError {
  if (error instanceof AssayError) return error;
  if (error instanceof errors.JWTExpired) return unauthenticated('The token has expired. Sign in again.');
  if (error instanceof errors.JWTClaimValidationFailed) {
    return unauthenticated(
      `The token's \`${error.claim}\` claim is missing or is not one that Assay accepts.`,
    );
  }
  return unauthenticated("The token is not signed by one of the issuer's keys. Sign in again.");
}

/** Accepts the bearer tokens of one OIDC issuer. */
export class TokenVerifier {
  private keySet: Promise<JWTVerifyGetKey> | undefined;

  constructor(
    private readonly issuer: string,
    private readonly settings: AccessSettings,
  ) {}

  async verify(token: string): Promise<Caller> {
    const { payload } = await jwtVerify(token, this.keyFor, {
      issuer: this.issuer,
      audience: this.settings.ASSAY_OIDC_AUDIENCE,
      requiredClaims: ['exp', 'sub'],
    }).catch((error: unknown) => {
      throw refusalOf(error);
    });
    const { sub, exp = 0, email, preferred_username: username } = payload;
    const name = [email, username].find((claim) => typeof claim === 'string') ?? String(sub);
    return {
      id: `oidc:${sub}`,
      name,
      role: this.roleIn(payload),
      credential: 'token',
      expiresAt: new Date(exp * 1000),
    };
  }

  /** The highest that the claim grants. */
  private roleIn(claims: JWTPayload): Role {
    const { ASSAY_OIDC_ROLE_CLAIM: name, ASSAY_OIDC_ROLE_MAP: grants } = this.settings;
    const claim = claimAt(claims, name);
    // Only scopes are lists with spaces. A group called "not ADMIN" must grant nothing.
    const held = typeof claim === 'string' && /^(scope|scp)$/.test(name) ? claim.split(' ') : [claim].flat();
    const role = ROLES.findLast((each) =>
      grants.some(([value, granted]) => granted === each && held.includes(value)),
    );
    if (role) return role;
    throw new AssayError(
      'FORBIDDEN',
      `The token's \`${name}\` claim grants no role in Assay. Ask an admin for one.`,
    );
  }

  /** Tells a token that fits no key from an issuer that cannot be reached, which is no fault of the caller's. */
  private readonly keyFor: JWTVerifyGetKey = async (header, token) => {
    try {
      return await (
        await (this.keySet ??= this.openKeySet())
      )(header, token);
    } catch (err) {
      const misfits = [errors.JWKSNoMatchingKey, errors.JWKSMultipleMatchingKeys, errors.JOSENotSupported];
      if (misfits.some((kind) => err instanceof kind)) throw err;
      this.keySet = undefined;
      log.warn({ err }, "The OIDC issuer's keys cannot be read");
      throw unavailable("The sign-in service's keys cannot be read. Try again in a moment.");
    }
  };

  private async openKeySet(): Promise<JWTVerifyGetKey> {
    return createRemoteJWKSet(new URL(this.settings.ASSAY_OIDC_JWKS_URL ?? (await this.discoverKeys())));
  }

  private async discoverKeys(): Promise<string> {
    const url = `${this.issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
    const response = await fetch(url, { signal: AbortSignal.timeout(5000) });
    return discovery.parse(await response.json()).jwks_uri;
  }
}
