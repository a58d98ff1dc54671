import { formatCount } from '#core/limits';
import { CallError } from '#core/models/call-error';
import type { ModelRequest, Usage } from '#core/models/messages';
import type { ModelSpec } from '#core/models/model';

/** Tokenizers split text into pieces like these and seldom join across them, so each is a token or more. */
const PIECE =
  /[^\s\p{L}\p{N}]?(?:\p{sc=Han}{1,4}|\p{L}[\p{L}\p{M}]{0,15})|\p{N}{1,3}|[^\s\p{L}\p{N}]{1,64}/gu;

/** Ollama's smallest default window. */
const SMALLEST_WINDOW = 2048;

/** A server that only estimates counts four characters to a token, so a count near that shows nothing. */
const ESTIMATED_LENGTH = 4.1;

/** Text is seldom so sparse as this many visible characters to a token. */
const SPARSEST_LENGTH = 8;

function textsIn({ system, messages }: ModelRequest): string[] {
  const texts = messages.flatMap((message) => {
    if (message.role === 'assistant') return message.text;
    if (message.role === 'tool') return message.results.map(({ text }) => text);
    return message.parts.map((part) => (part.type === 'text' ? part.text : ''));
  });
  return [system ?? '', ...texts];
}

const lengthOf = (texts: string[]): number => texts.reduce((length, text) => length + text.length, 0);

function needsMoreThan(tokens: number, texts: string[]): boolean {
  if (lengthOf(texts) <= tokens) return false;
  let pieces = 0;
  for (const text of texts) {
    PIECE.lastIndex = 0;
    while (PIECE.test(text)) if (++pieces > tokens) return true;
  }
  return false;
}

export function checkFits({ contextWindow }: ModelSpec, request: ModelRequest): void {
  if (contextWindow === null || !needsMoreThan(contextWindow, textsIn(request))) return;
  throw new CallError(
    'unsupported',
    `The input is longer than the model's context window of ${formatCount(contextWindow)} tokens.`,
  );
}

/** Windows are powers of two, and a server that cuts keeps a whole one or half of one, give or take a few tokens. */
function isWindowEdge(tokens: number): boolean {
  const window = 2 ** Math.round(Math.log2(tokens));
  return window >= SMALLEST_WINDOW && Math.abs(tokens - window) <= 4;
}

/**
 * A low count alone proves nothing: servers estimate it, make it up, or leave out what they had cached. So it must
 * also stop at a window's edge, or come from Ollama, which is known to cut.
 */
function wasCut(request: ModelRequest, usage: Usage, isOllama: boolean): boolean {
  const { inputTokens: read, cacheReadTokens, cacheWriteTokens } = usage;
  const atEdge = isWindowEdge(read);
  if (!atEdge && !isOllama) return false;
  const texts = textsIn(request);
  const most = isOllama ? read : read + cacheReadTokens + cacheWriteTokens;
  if (lengthOf(texts) <= most * ESTIMATED_LENGTH) return false;
  if (atEdge) {
    const visible = lengthOf(texts.map((text) => text.replaceAll(/\s+/g, '')));
    return visible > most * SPARSEST_LENGTH || needsMoreThan(most, texts);
  }
  // Ollama keeps at least half a window of one message, and of a conversation only the whole turns that fit.
  const isPossible = read >= SMALLEST_WINDOW / 2 || (read > 0 && request.messages.length > 1);
  return isPossible && needsMoreThan(Math.max(2 * read, SMALLEST_WINDOW), texts);
}

/** Ollama and its like drop what does not fit, and answer the rest. Only their count of tokens shows it. */
export function checkNothingCut(request: ModelRequest, usage: Usage | null, isOllama: boolean): void {
  if (!usage || !wasCut(request, usage, isOllama)) return;
  throw new CallError(
    'unsupported',
    `The server cut the input short, and read only ${formatCount(usage.inputTokens)} tokens of it. ` +
      'Raise its context length (in Ollama, OLLAMA_CONTEXT_LENGTH).',
    { usage },
  );
}
