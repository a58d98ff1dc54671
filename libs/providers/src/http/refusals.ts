import { z } from 'zod';
import { CallError, type FailureKind } from '#core/models/call-error';
import { kindOfStatus, retryAfterMs } from './failures.ts';

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

/**
 * Errors whose status misleads, by what their body says; the first match wins. One table serves every kind, since
 * OpenRouter, Bedrock and gateways pass on the words of the model's maker.
 */
const KNOWN: [FailureKind, RegExp][] = [
  [
    'model',
    anyOf(
      /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_(exceeded|reached)/,
      /credit balance|specified .{0,20}usage limits|credits are depleted|"quotaId": ?"[^"]*PerDay/,
      /too many tokens per day|API_KEY_INVALID|location is not supported|UnrecognizedClientException|ExpiredTokenException/,
      /model_not_found|not a valid model|model identifier is invalid|on-demand throughput isn.t supported/,
    ),
  ],
  [
    'unsupported',
    anyOf(
      /context_length_exceeded|exceed_context_size|(maximum|exceeds?( the)?( available)?) context (length|size|window|limit)/,
      /(prompt|input) is too long|input token count|too many input tokens|maximum model length|"request_too_large"/,
      /tokens \+ .max_new_tokens|max_tokens must be at least 1, got -|longer than the model.s context length/,
      /maximum prompt length|context (the )?overflows|request payload size exceeds/,
      /maximum (document|image|file) size|(document|image|file) size (\S+ ){0,3}exceeds/,
      /(image|vision|file|pdf|document)(_url| inputs?|s)? (is|are) (not|only) supported|image input modality/,
      /(not|n.t) support (the )?(image|vision|multimodal|file|pdf|document|tool)|support (image input|file input|tool use)/,
      /not a multimodal model|missing data required for image|unknown variant .image_url|unsupported (mime type|image)/,
      /image_too_large|image_file_too_large|image (dimensions? )?exceeds?|PDF pages|exceeds the supported page limit/,
    ),
  ],
  // The first is a request larger than a whole minute's tokens, so waiting cannot help.
  [
    'item',
    anyOf(/request too large|requires moderation|flagged_input|content_policy_violation|ModelErrorException/),
  ],
  ['transient', /ModelNotReadyException/],
];

/** A setting that the model refuses will be refused in every request. A prompt's own words must not match. */
const SETTING = anyOf(
  /unsupported_(parameter|value)|reasoning_effort|thinking_?(level|budget)|budget_tokens|max_(\w+_)?tokens/,
  /[`'"](temperature|effort)[`'"\\]|\b(temperature|\.effort):|support (the )?(temperature|effort|thinking)/,
  /(temperature|effort|thinking( level)?)( \w+)? (is not supported|must be)/,
);

const said = z.union([z.string(), z.object({ message: z.string() }).transform(({ message }) => message)]);

/** Where providers put the sentence in an error's body. OpenRouter keeps the maker's own under `metadata`. */
const sentence = z.union([
  z
    .object({ error: z.object({ message: z.string(), metadata: z.object({ raw: z.string() }) }) })
    .transform(({ error }) => `${error.message}: ${error.metadata.raw}`),
  z.object({ error: said }).transform(({ error }) => error),
  said,
]);

function sentenceIn(body: string): string {
  try {
    return sentence.parse(JSON.parse(body));
  } catch {
    return body.trim();
  }
}

function kindOf(status: number, words: string, headers: Headers): FailureKind {
  if (status === 402 && headers.has('retry-after')) return 'rate-limit';
  // A rate limit's advice speaks of token counts and usage limits too, so only sure signs overrule it.
  const known = KNOWN.find(
    ([kind, pattern]) => (status !== 429 || kind !== 'unsupported') && pattern.test(words),
  );
  if (known) return known[0];
  if (status === 403 && /moderation/i.test(words)) return 'item';
  const kind = kindOfStatus(status);
  const retried = kind === 'transient' || kind === 'rate-limit';
  if (headers.get('x-should-retry') === String(!retried)) return retried ? 'item' : 'transient';
  return kind === 'item' && SETTING.test(words) ? 'model' : kind;
}

/** What a provider's error means. Gemini gives its delay in the body. */
export function refusalOf(status: number, body: string, headers = new Headers()): CallError {
  const type = headers.get('x-amzn-errortype')?.split(':')[0];
  const delay = /"retryDelay": ?"([\d.]+)s"/.exec(body)?.[1];
  const redirect = status < 400 ? 'A redirect, which is not followed. Check `baseUrl`.' : undefined;
  const message = [`HTTP ${status}`, type, redirect ?? sentenceIn(body)].filter(Boolean).join(' ');
  return new CallError(kindOf(status, `${type} ${body.slice(0, 10_000)}`, headers), message, {
    retryAfterMs: retryAfterMs(headers) ?? (delay === undefined ? undefined : Number(delay) * 1000),
  });
}
