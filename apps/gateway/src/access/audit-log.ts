import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import { GqlExecutionContext } from '@nestjs/graphql';
import type { Request } from 'express';
import type { GraphQLResolveInfo } from 'graphql';
import { defer, lastValueFrom, type Observable } from 'rxjs';
import { log } from '#config/log';
import { AuditRepository } from '#storage/access/audit.repository';
import type { RequestContext } from '../graphql/context.ts';
import { codeOf } from '../graphql/errors.ts';
import { currentRequest } from '../http/requests.ts';
import { auditedArguments, looksLikeId } from './audit-arguments.ts';
import { Authenticator } from './authenticator.ts';
import type { Caller } from './caller.ts';

interface Change {
  caller: Caller;
  action: string;
  given: object;
}

const idIn = (value: unknown): string | undefined =>
  [value, (value as { id?: unknown } | null)?.id].find(looksLikeId);

/** Records every mutation and upload: who, what, on which record, and how it ended. */
@Injectable()
export class AuditLog implements NestInterceptor {
  constructor(
    private readonly entries: AuditRepository,
    private readonly authenticator: Authenticator,
  ) {}

  intercept(execution: ExecutionContext, next: CallHandler): Observable<unknown> {
    return defer(() => this.around(execution, () => lastValueFrom<unknown>(next.handle())));
  }

  /** The entry is written first, so that no crash can leave a change without one. */
  async around<T>(execution: ExecutionContext, work: () => T | Promise<T>): Promise<T> {
    const change = await this.changeIn(execution);
    if (!change) return work();
    const { caller, action, given } = change;
    const id = await this.entries.begin({
      callerId: caller.id,
      callerName: caller.name,
      role: caller.role,
      action,
      arguments: JSON.stringify(given),
      requestId: currentRequest()?.requestId ?? null,
    });
    const end = (outcome: string, result?: T): Promise<void> =>
      this.entries
        .end(id, { outcome, targetId: idIn(result) ?? idIn(given) ?? null })
        .catch((err: unknown) => log.warn({ err, auditId: id }, "A change's outcome was not recorded"));
    try {
      const result = await work();
      await end('OK', result);
      return result;
    } catch (error) {
      await end(codeOf(error));
      throw error;
    }
  }

  private async changeIn(execution: ExecutionContext): Promise<Change | undefined> {
    if (execution.getType() === 'http') {
      const request = execution.switchToHttp().getRequest<Request>();
      if (request.method === 'GET' || request.method === 'HEAD') return undefined;
      const action = `${request.method} ${(request.route as { path: string }).path}`;
      return { caller: await this.authenticator.callerOf(request), action, given: {} };
    }
    const graphql = GqlExecutionContext.create(execution);
    const { schema, parentType, fieldName } = graphql.getInfo<GraphQLResolveInfo>();
    if (parentType !== schema.getMutationType()) return undefined;
    return {
      caller: graphql.getContext<RequestContext>().caller,
      action: fieldName,
      given: auditedArguments(graphql.getArgs<object>(), parentType.getFields()[fieldName]?.args ?? []),
    };
  }
}
