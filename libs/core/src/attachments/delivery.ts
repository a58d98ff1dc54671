import { quoted } from '../errors.ts';
import { CallError } from '../models/call-error.ts';
import type { Part } from '../models/messages.ts';
import type { Delivery, ModelSpec } from '../models/model.ts';
import { type AttachedFile, attachmentKind } from './attachment.ts';

/** How a file reaches a model. Throws 'unsupported' where the model is known not to take it. */
export function deliveryOf(file: AttachedFile, model: Pick<ModelSpec, 'vision' | 'pdfDelivery'>): Delivery {
  const kind = attachmentKind(file);
  const delivery = ({ pdf: model.pdfDelivery, image: 'IMAGE', text: 'EXTRACTED_TEXT' } as const)[kind];
  if (delivery === 'IMAGE' && model.vision === false) {
    const what = kind === 'pdf' ? 'would be sent as page images' : 'is an image';
    throw new CallError('unsupported', `${quoted(file.name)} ${what}, and this model reads only text.`);
  }
  return delivery;
}

/** A file's text, marked off from the prompt and from other files. */
export function textPart(name: string, text: string): Part {
  return { type: 'text', text: `<document name=${JSON.stringify(name)}>\n${text}\n</document>` };
}
