import { badInput, quoted } from '../errors.ts';
import type { Price } from './price.ts';

/** How an attachment reaches a model. */
export type Delivery = 'NATIVE_PDF' | 'EXTRACTED_TEXT' | 'IMAGE';

/** Which of OpenAI's two APIs a model is called through. */
export type OpenAiApi = 'CHAT' | 'RESPONSES';

/** A model and its settings, as a run freezes them. A null setting is not sent. */
export interface ModelSpec {
  /** `<provider>/<model>`, as users name it. */
  name: string;
  provider: string;
  /** The provider's own id for it. */
  modelId: string;
  temperature: number | null;
  maxOutputTokens: number | null;
  reasoningEffort: string | null;
  /** Null where unknown: images are sent, and the provider may refuse them. */
  vision: boolean | null;
  pdfDelivery: Delivery;
  /** Null where unknown. */
  price: Price | null;
  /** In tokens. Null where unknown. */
  contextWindow: number | null;
  /** Left out, the adapter chooses. */
  api?: OpenAiApi;
}

export const isModelId = (id: unknown): boolean => typeof id === 'string' && /^[^\s\p{C}]{1,300}$/u.test(id);

export function splitModelName(name: string): { provider: string; modelId: string } {
  const [, provider, modelId] = /^([^/\s]+)\/(.+)$/.exec(name) ?? [];
  if (provider === undefined || modelId === undefined || !isModelId(modelId)) {
    throw badInput(`${quoted(name)} is not a model name. Write PROVIDER/MODEL, such as "openai/gpt-5".`);
  }
  return { provider, modelId };
}
