import { randomUUID } from 'node:crypto';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { Response } from 'express';
import { GraphQLError, type GraphQLFormattedError, Kind } from 'graphql';
import { log } from '#config/log';
import { AssayError, badInput, type ErrorCode, messageOf, unavailable } from '#core/errors';
import { LIMITS, overLimit } from '#core/limits';
import { isOutage } from '#storage/database/database';
import { currentRequest } from '../http/requests.ts';

type Code = ErrorCode | 'INTERNAL_SERVER_ERROR';

const STATUS: Record<Code, number> = {
  BAD_USER_INPUT: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  LIMIT_EXCEEDED: 413,
  INTERNAL_SERVER_ERROR: 500,
  UNAVAILABLE: 503,
};

/** graphql-js quotes whole values in its messages. */
const MESSAGE_LENGTH = 1000;

interface Refusal {
  message: string;
  extensions: { code: Code; errorId?: string };
}

function foreseen(error: unknown): AssayError | undefined {
  if (error instanceof AssayError) return error;
  return isOutage(error) ? unavailable('The database cannot be reached. Try again in a moment.') : undefined;
}

export const codeOf = (error: unknown): Code => foreseen(error)?.code ?? 'INTERNAL_SERVER_ERROR';

/** What a caller is told. Anything unforeseen is logged, and shown only by an id. */
export function refusalFor(error: unknown): Refusal {
  const known = foreseen(error);
  if (known) return { message: known.message, extensions: { code: known.code } };
  const errorId = randomUUID();
  log.error({ err: error, errorId, requestId: currentRequest()?.requestId }, 'A request failed');
  return {
    message: `Assay failed on this request. The gateway's log has the cause under ${errorId}.`,
    extensions: { code: 'INTERNAL_SERVER_ERROR', errorId },
  };
}

export const statusOf = (error: unknown): number =>
  error instanceof GraphQLError ? 400 : STATUS[codeOf(error)];

/** For a refusal that comes before any resolver, and so sets the HTTP status. */
export function asRequestError(error: unknown): GraphQLError {
  const located = error instanceof GraphQLError ? error : undefined;
  return new GraphQLError(messageOf(error), {
    source: located?.source,
    positions: located?.positions,
    originalError: located ? undefined : (error as Error),
    extensions: { http: { status: statusOf(error) } },
  });
}

/** A variable that is refused may hold a secret beside the field at fault, so it is not quoted back. */
function withoutValue({ message, originalError }: GraphQLError): string {
  const [, variable] = /^(Variable "\$\w+") got invalid value /.exec(message) ?? [];
  if (!variable || !originalError) return message;
  const [place = ''] = / at "[\w.[\]]+"(?=; $)/.exec(message.slice(0, -originalError.message.length)) ?? [];
  return `${variable} is not valid${place}. ${originalError.message}`;
}

/** graphql-js's and Apollo's own complaints about a request as BAD_USER_INPUT, and otherwise what was thrown. */
function causeOf(error: unknown): unknown {
  if (!(error instanceof GraphQLError)) return error;
  const cause = error.originalError ?? error;
  const aboutRequest =
    error.nodes?.[0]?.kind === Kind.VARIABLE_DEFINITION ||
    error.extensions.code === 'GRAPHQL_VALIDATION_FAILED' ||
    (cause instanceof GraphQLError && (!error.path || cause.message.startsWith('Argument "')));
  return aboutRequest ? badInput(withoutValue(error).slice(0, MESSAGE_LENGTH)) : cause;
}

export function formatError(
  { locations, path }: GraphQLFormattedError,
  error: unknown,
): GraphQLFormattedError {
  return { ...refusalFor(causeOf(error)), locations, path };
}

/** Express's and Nest's own refusals, as Assay's. */
function translate(error: unknown): unknown {
  const status = error instanceof HttpException ? error.getStatus() : (error as { status?: number }).status;
  if (status === 413) return overLimit('The request', LIMITS.requestBytes, 'bytes');
  if (status === undefined || status >= 500) return error;
  return new AssayError(status === 404 ? 'NOT_FOUND' : 'BAD_USER_INPUT', messageOf(error));
}

/** Gives plain HTTP routes the same shape of error as GraphQL. */
@Catch()
export class HttpErrorFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): unknown {
    if (host.getType() !== 'http') throw error;
    const response = host.switchToHttp().getResponse<Response>();
    // A download that fails halfway must not look whole.
    if (response.headersSent || response.destroyed) return response.destroy();
    const refusal = refusalFor(translate(error));
    const status = STATUS[refusal.extensions.code];
    if (status === 401) response.setHeader('WWW-Authenticate', 'Bearer');
    response.removeHeader('Content-Disposition');
    return response
      .status(status)
      .type('json')
      .json({ errors: [refusal] });
  }
}
