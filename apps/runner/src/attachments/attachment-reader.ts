import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { attachmentKind } from '#core/attachments/attachment';
import { textPart } from '#core/attachments/delivery';
import { AssayError, messageOf, quoted } from '#core/errors';
import { formatBytes, LIMITS } from '#core/limits';
import { CallError } from '#core/models/call-error';
import type { Part } from '#core/models/messages';
import type { Delivery } from '#core/models/model';
import { decodeText } from '#formats/attachments/plain-text';
import { pdfPageImages, pdfText } from '#formats/pdf/pdf';
import { ContentRepository } from '#storage/documents/content.repository';
import { DocumentStore } from '#storage/documents/document-store';
import type { DocumentRecord } from '#storage/documents/document.entity';
import { DocumentRepository } from '#storage/documents/document.repository';
import { ByteBudget } from './byte-budget.ts';
import { SharedCache } from './shared-cache.ts';

type Described = DocumentRecord & { pages: number | undefined };

interface Delivered {
  document: Described;
  delivery: Delivery;
}

const MIB = 1024 * 1024;
const PAGE_IMAGE_BYTES = MIB / 2;
const PAGE_TEXT_BYTES = 16 * 1024;

/** That Assay could not read a file says nothing of the model, so it is an error and not a score. */
function unreadable({ name }: DocumentRecord, error: unknown): never {
  throw new CallError('item', `${quoted(name)} could not be read. ${messageOf(error)}`);
}

/** Turns documents into message parts. Cells that want the same file share one read, extraction or rendering. */
@Injectable()
export class AttachmentReader {
  private readonly described = new LRUCache<string, Described>({ max: 5000 });
  private readonly files = new SharedCache<Buffer>(16 * MIB, (bytes) => bytes.length);
  private readonly texts = new SharedCache<string>(8 * MIB, (text) => text.length * 2);
  private readonly pages = new SharedCache<Buffer[]>(64 * MIB, (images) =>
    images.reduce((sum, { length }) => sum + length, 0),
  );
  /** A PDF that goes as text is light to send, but is held whole while it is extracted. */
  private readonly opened = new ByteBudget(32 * MIB);

  constructor(
    private readonly documents: DocumentRepository,
    private readonly contents: ContentRepository,
    private readonly store: DocumentStore,
  ) {}

  async describe(ids: readonly string[]): Promise<Described[]> {
    const known = ids.flatMap((id) => this.described.get(id) ?? []);
    if (known.length === ids.length) return known;
    const documents = await this.documents.getMany(ids);
    const pages = await this.contents.pageCounts(documents.map(({ sha256 }) => sha256));
    const found = documents.map((document) => Object.assign(document, { pages: pages.get(document.sha256) }));
    for (const document of found) this.described.set(document.id, document);
    return found;
  }

  /** About how many bytes its parts will come to. */
  weightOf({ document, delivery }: Delivered): number {
    if (attachmentKind(document) !== 'pdf' || delivery === 'NATIVE_PDF') return document.size;
    return (document.pages ?? 1) * (delivery === 'IMAGE' ? PAGE_IMAGE_BYTES : PAGE_TEXT_BYTES);
  }

  async partsOf({ document, delivery }: Delivered): Promise<Part[]> {
    const { name, mediaType, pages } = document;
    const kind = attachmentKind(document);
    if (kind === 'pdf' && delivery === 'IMAGE') {
      return (await this.pageImagesOf(document)).map((data) => ({
        type: 'image',
        mediaType: 'image/jpeg',
        data,
      }));
    }
    if (kind === 'pdf' && delivery === 'EXTRACTED_TEXT') return [textPart(name, await this.textOf(document))];
    const data = await this.files.get(document.sha256, () => this.download(document));
    if (kind === 'text') {
      return [
        textPart(name, await decodeText(name, data).catch((error: unknown) => unreadable(document, error))),
      ];
    }
    return [kind === 'pdf' ? { type: 'pdf', name, data, pages } : { type: 'image', mediaType, data }];
  }

  /** The text is kept in PostgreSQL, so no later run and no other runner extracts it again. */
  private async textOf(pdf: DocumentRecord): Promise<string> {
    const text = await this.texts.get(pdf.sha256, async () => {
      const kept = await this.contents.extractedText(pdf.sha256);
      if (kept !== null) return kept;
      const extracted = await this.open(pdf, pdfText);
      await this.contents.setExtractedText(pdf.sha256, extracted);
      return extracted;
    });
    if (text !== '') return text;
    throw new CallError(
      'unsupported',
      `${quoted(pdf.name)} has no text layer, and this model is sent PDFs as text.`,
    );
  }

  private async pageImagesOf(pdf: DocumentRecord): Promise<Buffer[]> {
    const render = async (bytes: Buffer): Promise<Buffer[]> =>
      (await pdfPageImages(bytes, LIMITS.attachmentBytes)) ?? [];
    const images = await this.pages.get(pdf.sha256, () => this.open(pdf, render));
    if (images.length > 0) return images;
    const limit = formatBytes(LIMITS.attachmentBytes);
    throw new CallError(
      'item',
      `As page images, ${quoted(pdf.name)} is over the limit of ${limit}. Split it.`,
    );
  }

  private open<T>(pdf: DocumentRecord, read: (bytes: Buffer) => Promise<T>): Promise<T> {
    // Other cells may be waiting for the same work, so one cell's signal does not stop it.
    return this.opened.hold(pdf.size, new AbortController().signal, async () =>
      read(await this.download(pdf)).catch((error: unknown) => unreadable(pdf, error)),
    );
  }

  private download(document: DocumentRecord): Promise<Buffer> {
    return this.store.bytes(document).catch((error: unknown) => {
      if (error instanceof AssayError && error.code === 'NOT_FOUND') unreadable(document, error);
      throw error;
    });
  }
}
