import { randomUUID } from 'node:crypto';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { Response } from 'express';
import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { log } from '#config/log';
import { AssayError, type ErrorCode, messageOf, unavailable } from '#core/errors';
import { LIMITS, overLimit } from '#core/limits';
import { isOutage } from '#storage/database/database';

const STATUS: Record<ErrorCode, number> = {
  BAD_USER_INPUT: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  LIMIT_EXCEEDED: 413,
  UNAVAILABLE: 503,
};

interface Refusal {
  message: string;
  extensions: { code: ErrorCode | 'INTERNAL_SERVER_ERROR' };
}

/** What a caller is told. Anything unforeseen is logged, and shown only by an id. */
function refusalFor(error: unknown): Refusal {
  const known = isOutage(error)
    ? unavailable('The database cannot be reached. Try again in a moment.')
    : error;
  if (known instanceof AssayError) return { message: known.message, extensions: { code: known.code } };
  const errorId = randomUUID();
  log.error({ err: error, errorId }, 'A request failed');
  return {
    message: `Assay failed on this request. The gateway's log has the cause under ${errorId}.`,
    extensions: { code: 'INTERNAL_SERVER_ERROR' },
  };
}

/** For a refusal that comes before any resolver, and so sets the HTTP status. */
export function asRequestError(error: unknown): GraphQLError {
  const { message, extensions } = refusalFor(error);
  const status = STATUS[extensions.code as ErrorCode] ?? 500;
  return new GraphQLError(message, { extensions: { ...extensions, http: { status } } });
}

export function formatError(formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError {
  const cause = error instanceof GraphQLError ? error.originalError : error;
  if (cause === undefined || cause instanceof GraphQLError) return formatted;
  return { ...formatted, ...refusalFor(cause) };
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
    return response.status(STATUS[refusal.extensions.code as ErrorCode] ?? 500).json({ errors: [refusal] });
  }
}
