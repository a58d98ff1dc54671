import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { GqlExecutionContext } from '@nestjs/graphql';
import type { Request } from 'express';
import { type Principal, type Role, roleAllows } from '#core/access/roles';
import { AssayError } from '#core/errors';
import type { RequestContext } from '../graphql/context.ts';
import { ACCESS, type Access } from './access.ts';
import { AuditLog } from './audit-log.ts';
import { Authenticator } from './authenticator.ts';
import { UrlSigner } from './url-signer.ts';

export function requireRole({ role }: Principal, needed: Role, what = 'This'): void {
  if (roleAllows(role, needed)) return;
  throw new AssayError('FORBIDDEN', `${what} needs the ${needed} role, and the key has ${role}.`);
}

/** Guards every operation, over HTTP and WebSocket alike. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly authenticator: Authenticator,
    private readonly signer: UrlSigner,
    private readonly audit: AuditLog,
  ) {}

  async canActivate(execution: ExecutionContext): Promise<boolean> {
    const access = this.reflector.get<Access | undefined>(ACCESS, execution.getHandler());
    if (!access) throw new Error(`${execution.getHandler().name} does not say who may call it.`);
    if (access === 'anyone') return true;
    if (access === 'signed-url') {
      this.signer.verify(execution.switchToHttp().getRequest<Request>().originalUrl);
      return true;
    }
    const caller =
      execution.getType() === 'http'
        ? await this.authenticator.callerOf(execution.switchToHttp().getRequest<Request>())
        : GqlExecutionContext.create(execution).getContext<RequestContext>().caller;
    // A refusal here never reaches an interceptor, and belongs in the audit log too.
    if (!roleAllows(caller.role, access))
      await this.audit.around(execution, () => requireRole(caller, access));
    return true;
  }
}
