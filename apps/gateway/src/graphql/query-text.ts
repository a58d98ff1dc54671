import { type DocumentNode, Lexer, parse, Source, TokenKind } from 'graphql';
import { limitExceeded } from '#core/errors';
import { formatCount, LIMITS, overLimit } from '#core/limits';

/** The parser's memory grows with tokens, and its stack with brackets. */
const TOKENS = 500_000;
const BRACKETS = 100;

/** Validation compares every pair of fields in a selection. */
const NAMES = 3000;

const OPENING = new Set([TokenKind.BRACE_L, TokenKind.BRACKET_L, TokenKind.PAREN_L]);
const CLOSING = new Set([TokenKind.BRACE_R, TokenKind.BRACKET_R, TokenKind.PAREN_R]);

/** Parses a query, unless merely parsing or validating it would hold up the gateway. */
export function parseWithinLimits(query: string): DocumentNode {
  const source = new Source(query);
  const lexer = new Lexer(source);
  const open: TokenKind[] = [];
  let names = 0;
  for (let tokens = 1; lexer.advance().kind !== TokenKind.EOF; tokens++) {
    const { kind } = lexer.token;
    if (OPENING.has(kind)) open.push(kind);
    else if (CLOSING.has(kind)) open.pop();
    else if (kind === TokenKind.NAME && !open.includes(TokenKind.PAREN_L)) names++;

    if (open.length > BRACKETS) throw overLimit("The query's depth", LIMITS.queryDepth, 'levels');
    if (names > NAMES) throw overLimit('The query', NAMES, 'fields, aliases and fragments');
    if (tokens > TOKENS) {
      throw limitExceeded(
        `The query is over the limit of ${formatCount(TOKENS)} tokens. Send its data as variables.`,
      );
    }
  }
  return parse(source);
}
