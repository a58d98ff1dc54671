import { Injectable } from '@nestjs/common';
import pMap from 'p-map';
import { DeadlineError } from '#config/worker-pool';
import { attachmentKind } from '#core/attachments/attachment';
import { badInput, limitExceeded, messageOf, quoted } from '#core/errors';
import { LIMITS, overLimit } from '#core/limits';
import { imageFault } from '#formats/attachments/images';
import { decodeText } from '#formats/attachments/plain-text';
import { checkPdf } from '#formats/pdf/pdf';
import { ContentRepository } from '#storage/documents/content.repository';
import { DocumentStore } from '#storage/documents/document-store';
import type { DocumentRecord } from '#storage/documents/document.entity';
import { DocumentRepository } from '#storage/documents/document.repository';
import { codeOf } from '#storage/objects/object-store';

const PROBLEMS = {
  locked: 'needs a password. Save a copy without one, and attach that.',
  broken: 'is a damaged PDF, and cannot be opened. Export it again, and attach that.',
};

/** Each is held whole, and may be 50 MiB. */
const AT_ONCE = 4;

async function checkImage({ name }: DocumentRecord, bytes: Buffer): Promise<void> {
  const fault = await imageFault(bytes);
  if (fault === undefined) return;
  if (/pixel limit|timeout/i.test(fault))
    throw limitExceeded(`${quoted(name)} has too many pixels to open. Shrink it.`);
  throw badInput(`${quoted(name)} is a damaged image (${fault}). Save it again, and attach that.`);
}

@Injectable()
export class AttachmentChecker {
  constructor(
    private readonly documents: DocumentRepository,
    private readonly contents: ContentRepository,
    private readonly store: DocumentStore,
  ) {}

  /**
   * Refuses, by name, a document that cannot be attached, and keeps the sweep off the rest. Call it before the
   * transaction that writes the entries, since opening a PDF can take longer than a transaction may idle.
   */
  async check(documentIds: readonly string[]): Promise<void> {
    if (documentIds.length === 0) return;
    const documents = await this.documents.claim([...new Set(documentIds)]);
    for (const document of documents) attachmentKind(document);
    const known = await this.contents.pageCounts(documents.map(({ sha256 }) => sha256));
    const copies = Map.groupBy(documents, ({ sha256 }) => sha256);
    const opened = new Map<string, number>();
    await pMap(
      [...copies.values()].flatMap((same) => same.slice(0, 1)),
      async (file) => {
        const pages = known.get(file.sha256) ?? (await this.open(file));
        if (pages > LIMITS.attachmentPages) {
          throw overLimit(`The attachment ${quoted(file.name)}`, LIMITS.attachmentPages, 'pages');
        }
        if (!known.has(file.sha256)) opened.set(file.sha256, pages);
      },
      { concurrency: AT_ONCE },
    );
    if (opened.size > 0) await this.contents.setPageCounts(opened);
  }

  /** Gives its page count, which is kept, so that the same bytes are opened once. */
  private async open(file: DocumentRecord): Promise<number> {
    const kind = attachmentKind(file);
    const bytes = await this.store.bytes(file);
    if (kind === 'pdf') return this.openPdf(file, bytes);
    await (kind === 'text' ? decodeText(file.name, bytes) : checkImage(file, bytes));
    return 1;
  }

  private async openPdf(pdf: DocumentRecord, bytes: Buffer): Promise<number> {
    const found = await checkPdf(bytes).catch((error: unknown) => {
      if (error instanceof DeadlineError || codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY') {
        throw limitExceeded(`${quoted(pdf.name)} is too complex to open. Split it. ${messageOf(error)}`);
      }
      throw error;
    });
    if ('problem' in found) throw badInput(`${quoted(pdf.name)} ${PROBLEMS[found.problem]}`);
    if (found.text !== undefined) await this.contents.setExtractedText(pdf.sha256, found.text);
    return found.pages;
  }
}
