import { CallError } from '#core/models/call-error';
import type { ModelRequest, Part } from '#core/models/messages';
import type { ProviderKind } from '#core/models/provider';
import { base64StandIn } from './http/streamed-files.ts';

type File = Exclude<Part, { type: 'text' }>;

interface AttachmentLimits {
  images: number;
  imageMegabytes?: number;
  pdfs?: number;
  /** For one PDF, and for all those of a request. */
  pdfMegabytes?: number;
  allPdfMegabytes?: number;
  pages?: number;
  refusedType?: string;
}

/** What each provider documents for all its models. Narrower limits are learnt from its refusal. */
const LIMITS: Partial<Record<ProviderKind, AttachmentLimits>> = {
  OPENAI: { images: 1500, allPdfMegabytes: 50 },
  ANTHROPIC: { images: 600, imageMegabytes: 7.5, allPdfMegabytes: 96, pages: 600 },
  GEMINI: { images: 3600, pdfMegabytes: 50, pages: 1000, refusedType: 'image/gif' },
  BEDROCK: { images: 20, imageMegabytes: 3.75, pdfs: 5 },
};

function filesIn({ messages }: ModelRequest): File[] {
  return messages.flatMap((message) =>
    message.role === 'user' ? message.parts.filter((part) => part.type !== 'text') : [],
  );
}

export const hasPdf = (request: ModelRequest): boolean => filesIn(request).some(({ type }) => type === 'pdf');

export const mediaTypeOf = (file: File): string => (file.type === 'pdf' ? 'application/pdf' : file.mediaType);

export const dataUrl = (file: File): string => `data:${mediaTypeOf(file)};base64,${base64StandIn(file.data)}`;

const MIB = 2 ** 20;

function imageExcess(limits: AttachmentLimits, files: File[]): string | undefined {
  const images = files.filter((file) => file.type === 'image');
  const { imageMegabytes = Infinity, refusedType } = limits;
  if (images.length > limits.images) return `more than ${limits.images} images or pages in a request`;
  if (images.some(({ data }) => data.length > imageMegabytes * MIB))
    return `an image over ${imageMegabytes} MB`;
  return images.some(({ mediaType }) => mediaType === refusedType) ? refusedType : undefined;
}

function pdfExcess(limits: AttachmentLimits, files: File[]): string | undefined {
  const pdfs = files.filter((file) => file.type === 'pdf');
  const {
    pdfs: most = Infinity,
    pdfMegabytes = Infinity,
    allPdfMegabytes = Infinity,
    pages = Infinity,
  } = limits;
  if (pdfs.length > most) return `more than ${most} PDFs in a request`;
  if (pdfs.some((pdf) => (pdf.pages ?? 0) > pages)) return `a PDF of more than ${pages} pages`;
  if (pdfs.some(({ data }) => data.length > pdfMegabytes * MIB)) return `a PDF over ${pdfMegabytes} MB`;
  const bytes = pdfs.reduce((sum, { data }) => sum + data.length, 0);
  return bytes > allPdfMegabytes * MIB ? `more than ${allPdfMegabytes} MB of PDFs in a request` : undefined;
}

/** Refuses, without uploading them, the files that a provider is sure to refuse. */
export function checkAttachments(kind: ProviderKind, request: ModelRequest): void {
  const limits = LIMITS[kind];
  if (!limits) return;
  const files = filesIn(request);
  const problem = imageExcess(limits, files) ?? pdfExcess(limits, files);
  if (problem) throw new CallError('unsupported', `This ${kind} provider cannot take ${problem}.`);
}
