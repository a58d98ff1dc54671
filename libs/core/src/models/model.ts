import { badInput, quoted } from '../errors.ts';

/** How an attachment reaches a model. */
export type Delivery = 'NATIVE_PDF' | 'EXTRACTED_TEXT' | 'IMAGE';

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
}

export function splitModelName(name: string): { provider: string; modelId: string } {
  const [, provider, modelId] = /^([^/\s]+)\/(\S{1,300})$/.exec(name) ?? [];
  if (provider === undefined || modelId === undefined) {
    throw badInput(`${quoted(name)} is not a model name. Write PROVIDER/MODEL, such as "openai/gpt-5".`);
  }
  return { provider, modelId };
}
