import { badInput, quoted } from '../errors.ts';
import { LIMITS, overLimit } from '../limits.ts';

export type AttachmentKind = 'pdf' | 'image' | 'text';

const KINDS: Record<string, AttachmentKind | undefined> = {
  'application/pdf': 'pdf',
  'image/png': 'image',
  'image/jpeg': 'image',
  'image/webp': 'image',
  'image/gif': 'image',
  'text/plain': 'text',
};

export interface AttachedFile {
  name: string;
  mediaType: string;
  size: number;
}

/** Refuses, by name, a file that cannot be attached. */
export function attachmentKind({ name, mediaType, size }: AttachedFile): AttachmentKind {
  const kind = KINDS[mediaType];
  if (!kind) {
    throw badInput(
      `${quoted(name)} cannot be attached: by its bytes it is ${mediaType}. ` +
        'Attach a PDF, PNG, JPEG, WebP, GIF or plain text file.',
    );
  }
  if (size === 0) throw badInput(`${quoted(name)} is empty. Upload it again.`);
  if (size > LIMITS.attachmentBytes) {
    throw overLimit(`The attachment ${quoted(name)}`, LIMITS.attachmentBytes, 'bytes');
  }
  return kind;
}
