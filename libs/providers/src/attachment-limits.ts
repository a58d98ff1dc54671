import { CallError } from '#core/models/call-error';
import type { ModelRequest, Part } from '#core/models/messages';
import type { ProviderKind } from '#core/models/provider';

type File = Exclude<Part, { type: 'text' }>;

interface AttachmentLimits {
  images: number;
  imageMegabytes?: number;
  pdfs?: number;
  refusedType?: string;
}

/** What each provider documents for all its models. Narrower limits are learnt from its refusal. */
const LIMITS: Partial<Record<ProviderKind, AttachmentLimits>> = {
  OPENAI: { images: 1500 },
  ANTHROPIC: { images: 600, imageMegabytes: 7.5 },
  GEMINI: { images: 3600, refusedType: 'image/gif' },
  BEDROCK: { images: 20, imageMegabytes: 3.75, pdfs: 5 },
};

function filesIn({ messages }: ModelRequest): File[] {
  return messages.flatMap((message) =>
    message.role === 'user' ? message.parts.filter((part) => part.type !== 'text') : [],
  );
}

export const hasPdf = (request: ModelRequest): boolean => filesIn(request).some(({ type }) => type === 'pdf');

export const mediaTypeOf = (file: File): string => (file.type === 'pdf' ? 'application/pdf' : file.mediaType);

export const dataUrl = (file: File): string =>
  `data:${mediaTypeOf(file)};base64,${file.data.toString('base64')}`;

function excess(limits: AttachmentLimits, files: File[]): string | undefined {
  const images = files.filter((file) => file.type === 'image');
  const { imageMegabytes = Infinity, pdfs = Infinity, refusedType } = limits;
  if (images.length > limits.images) return `more than ${limits.images} images or pages in a request`;
  if (files.length - images.length > pdfs) return `more than ${pdfs} PDFs in a request`;
  if (images.some(({ data }) => data.length > imageMegabytes * 2 ** 20))
    return `an image over ${imageMegabytes} MB`;
  return images.some(({ mediaType }) => mediaType === refusedType) ? refusedType : undefined;
}

/** Refuses, without uploading them, the files that a provider is sure to refuse. */
export function checkAttachments(kind: ProviderKind, request: ModelRequest): void {
  const limits = LIMITS[kind];
  const problem = limits && excess(limits, filesIn(request));
  if (problem) throw new CallError('unsupported', `A ${kind} provider cannot take ${problem}.`);
}
