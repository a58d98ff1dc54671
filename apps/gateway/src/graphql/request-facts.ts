import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import { GqlExecutionContext } from '@nestjs/graphql';
import { getNamedType, type GraphQLResolveInfo } from 'graphql';
import { type Observable, tap } from 'rxjs';
import { currentRequest } from '../http/requests.ts';

/** Adds to a request's log line and span the operations that it called, and the run that it was about. */
@Injectable()
export class RequestFacts implements NestInterceptor {
  intercept(execution: ExecutionContext, next: CallHandler): Observable<unknown> {
    const request = currentRequest();
    if (!request || execution.getType() === 'http') return next.handle();
    const { fieldName, returnType } = GqlExecutionContext.create(execution).getInfo<GraphQLResolveInfo>();
    request.fields = [...new Set(request.fields).add(fieldName)];
    if (getNamedType(returnType).name !== 'Run') return next.handle();
    return next.handle().pipe(tap((run?: { id: string } | null) => (request.runId = run?.id)));
  }
}
