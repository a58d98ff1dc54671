import { APIError } from 'openai';
import { CallError, type FailureKind } from '#core/models/call-error';
import { kindOfStatus, retryAfterMs, transportFailure } from '../http/failures.ts';

/** Errors whose status misleads, by what their code or message says. */
const KNOWN: [RegExp, FailureKind][] = [
  [/insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_exceeded|model_not_found/, 'model'],
  [
    /context_length_exceeded|exceed_context_size|maximum context length|image input is not supported/i,
    'unsupported',
  ],
  [/request too large/i, 'item'],
];

export function classifyOpenAiError(error: unknown): CallError {
  if (!(error instanceof APIError) || typeof error.status !== 'number') return transportFailure(error);
  const said = `${error.code} ${error.type} ${error.message}`;
  const kind = KNOWN.find(([pattern]) => pattern.test(said))?.[1] ?? kindOfStatus(error.status);
  return new CallError(kind, `HTTP ${error.message}`, {
    retryAfterMs: retryAfterMs(error.headers as Headers),
  });
}
