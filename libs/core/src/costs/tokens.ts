import type { Message, ModelRequest, Part } from '../models/messages.ts';
import type { ModelSpec } from '../models/model.ts';

/** How many tokens each kind of content counts for. */
interface Scale {
  text(text: string): number;
  image: number;
  pdf(pages: number | undefined): number;
  /** A chat template's own tokens: for the request, for each message, and for its instructions on tools or JSON. */
  framing: { request: number; message: number; tools: number };
}

export const likelyTokensIn = (text: string): number => Buffer.byteLength(text) / 4;

export const LIKELY_IMAGE_TOKENS = 1200;

const LIKELY: Scale = {
  text: likelyTokensIn,
  image: LIKELY_IMAGE_TOKENS,
  pdf: (pages = 5) => pages * 2000,
  framing: { request: 3, message: 4, tools: 50 },
};

/** No token is shorter than a byte. The dearest image is gpt-4o-mini's, at a little over 48,000. */
const MOST: Scale = {
  text: (text) => Buffer.byteLength(text),
  image: 50_000,
  pdf: (pages = 1000) => pages * 60_000,
  framing: { request: 100, message: 16, tools: 600 },
};

function partTokens(part: Part, scale: Scale): number {
  if (part.type === 'text') return scale.text(part.text);
  return part.type === 'image' ? scale.image : scale.pdf(part.pages);
}

function messageTokens(message: Message, scale: Scale): number {
  if (message.role !== 'user') return scale.text(JSON.stringify(message));
  return message.parts.reduce((sum, part) => sum + partTokens(part, scale), 0);
}

function inputTokens({ system, messages, tools, replySchema }: ModelRequest, scale: Scale): number {
  const schemas =
    tools?.length || replySchema ? scale.framing.tools + scale.text(JSON.stringify([tools, replySchema])) : 0;
  const said = messages.reduce(
    (sum, message) => sum + scale.framing.message + messageTokens(message, scale),
    0,
  );
  return Math.ceil(scale.framing.request + scale.text(system ?? '') + schemas + said);
}

export function likelyInputTokens(request: ModelRequest): number {
  return inputTokens(request, LIKELY);
}

/** A longer input than the context window is refused, and not billed. */
const LARGEST_WINDOW = 2_000_000;

/** An upper bound that needs no tokenizer. */
export function mostInputTokens(model: ModelSpec, request: ModelRequest): number {
  return Math.min(inputTokens(request, MOST), model.contextWindow ?? LARGEST_WINDOW);
}
