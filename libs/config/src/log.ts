import type { LoggerService } from '@nestjs/common';
import { pino } from 'pino';

/** Only these parts of an error are logged: drivers and SDKs attach parameters and headers to theirs. */
function describeError(error: unknown): object {
  return error instanceof Error ? { message: error.message, stack: error.stack } : { message: String(error) };
}

/** JSON lines on standard output. Log ids and counts, never a prompt, an answer or a secret. */
export const log = pino({
  serializers: { err: describeError },
  timestamp: pino.stdTimeFunctions.isoTime,
  formatters: { level: (level) => ({ level }) },
});

/** Sends Nest's own messages to the same log. */
export const nestLogger: LoggerService = {
  log: (message: unknown) => log.debug(String(message)),
  warn: (message: unknown) => log.warn(String(message)),
  error: (message: unknown) => log.debug({ err: message }, 'Nest reported an error'),
};
