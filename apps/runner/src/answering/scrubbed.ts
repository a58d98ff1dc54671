import { type Connection, withoutSecrets } from '#core/agents/targets';
import { CallError } from '#core/models/call-error';

const MESSAGE_LENGTH = 1000;

/** A failure that is fit to store. Secrets go before the cut, which could otherwise leave half of one. */
export function scrubbed({ kind, message, details }: CallError, connection: Connection): CallError {
  return new CallError(kind, withoutSecrets(message, connection, 'error').slice(0, MESSAGE_LENGTH), details);
}
