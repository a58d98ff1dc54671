export type ErrorCode =
  | 'BAD_USER_INPUT'
  | 'UNAUTHENTICATED'
  | 'FORBIDDEN'
  | 'NOT_FOUND'
  | 'CONFLICT'
  | 'LIMIT_EXCEEDED'
  | 'UNAVAILABLE';

/** A refusal that is shown to the caller. Its message names the cause and the mend. */
export class AssayError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export const badInput = (message: string): AssayError => new AssayError('BAD_USER_INPUT', message);
export const conflict = (message: string): AssayError => new AssayError('CONFLICT', message);
export const limitExceeded = (message: string): AssayError => new AssayError('LIMIT_EXCEEDED', message);
export const unavailable = (message: string): AssayError => new AssayError('UNAVAILABLE', message);

/** The thing that was looked up, or a NOT_FOUND that names it. */
export function found<T>(value: T | null | undefined, kind: string, id: string): T {
  if (value === null || value === undefined) {
    throw new AssayError('NOT_FOUND', `There is no ${kind} ${quoted(id)}. It may have been deleted.`);
  }
  return value;
}

/** A user's text for a message: in quotes, with control characters escaped, and cut if long. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}

export function quotedList(texts: readonly string[]): string {
  const more = texts.length > 30 ? ` and ${texts.length - 30} more` : '';
  return texts.length === 0 ? 'none' : texts.slice(0, 30).map(quoted).join(', ') + more;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
