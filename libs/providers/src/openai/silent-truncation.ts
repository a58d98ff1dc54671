import { formatCount } from '#core/limits';
import { CallError } from '#core/models/call-error';
import type { ModelRequest, Usage } from '#core/models/messages';
import type { ModelSpec } from '#core/models/model';

/** Tokenizers split text into pieces like these and never join across them, so each is at least one token. */
const PIECE =
  /[^\s\p{L}\p{N}]?(?:\p{sc=Han}{1,4}|\p{L}[\p{L}\p{M}]{0,15})|\p{N}{1,3}|[^\s\p{L}\p{N}]{1,64}/gu;

/** No server has a smaller window. */
const SMALLEST_WINDOW = 500;

function textsIn({ system, messages }: ModelRequest): string[] {
  const texts = messages.flatMap((message) => {
    if (message.role === 'assistant') return message.text;
    if (message.role === 'tool') return message.results.map(({ text }) => text);
    return message.parts.map((part) => (part.type === 'text' ? part.text : ''));
  });
  return [system ?? '', ...texts];
}

/** Whether the request's text is sure to need more than this many tokens. */
function needsMoreThan(tokens: number, request: ModelRequest): boolean {
  const texts = textsIn(request);
  if (texts.reduce((length, text) => length + text.length, 0) <= tokens) return false;
  let pieces = 0;
  for (const text of texts) {
    PIECE.lastIndex = 0;
    while (PIECE.test(text)) if (++pieces > tokens) return true;
  }
  return false;
}

export function checkFits({ contextWindow }: ModelSpec, request: ModelRequest): void {
  if (contextWindow === null || !needsMoreThan(contextWindow, request)) return;
  throw new CallError(
    'unsupported',
    `The input is longer than the model's context window of ${formatCount(contextWindow)} tokens.`,
  );
}

/** The longest input that is believable where a server says that it read this many tokens. */
function believable(read: number, isOllama: boolean): number {
  if (isOllama && read > 0) return Math.max(read, SMALLEST_WINDOW);
  // Other servers may count loosely, so it takes a count that stops at a window's edge, or one that is far short.
  if (read >= SMALLEST_WINDOW && (read + 8) % 512 <= 16) return read;
  return read > 1024 ? read * 2 : Infinity;
}

/** Ollama and its like drop what does not fit, and answer the rest. Only their count of tokens shows it. */
export function checkNothingCut(request: ModelRequest, usage: Usage | null, isOllama: boolean): void {
  if (!usage) return;
  const most = believable(usage.inputTokens, isOllama);
  if (most === Infinity || !needsMoreThan(most, request)) return;
  throw new CallError(
    'unsupported',
    `The server cut the input short, and read only ${formatCount(usage.inputTokens)} tokens of it. ` +
      'Raise its context length (in Ollama, OLLAMA_CONTEXT_LENGTH).',
    { usage },
  );
}
