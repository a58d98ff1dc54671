import { Injectable } from '@nestjs/common';
import { DeadlineError } from '#config/worker-pool';
import { attachmentKind } from '#core/attachments/attachment';
import { badInput, limitExceeded, messageOf, quoted } from '#core/errors';
import { LIMITS, overLimit } from '#core/limits';
import { isCutShort } from '#formats/attachments/cut-short';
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
    const files = documents.filter((document) => attachmentKind(document) !== 'text');
    const known = await this.contents.pageCounts(files.map(({ sha256 }) => sha256));
    for (const file of files) {
      const pages =
        known.get(file.sha256) ??
        (await (attachmentKind(file) === 'pdf' ? this.openPdf(file) : this.openImage(file)));
      known.set(file.sha256, pages);
      if (pages > LIMITS.attachmentPages) {
        throw overLimit(`The attachment ${quoted(file.name)}`, LIMITS.attachmentPages, 'pages');
      }
    }
  }

  private async openImage(image: DocumentRecord): Promise<number> {
    if (isCutShort(await this.store.bytes(image), image.mediaType)) {
      throw badInput(`${quoted(image.name)} is a damaged image: its end is missing. Upload it again.`);
    }
    await this.contents.setPageCount(image.sha256, 1);
    return 1;
  }

  private async openPdf(pdf: DocumentRecord): Promise<number> {
    const found = await checkPdf(await this.store.bytes(pdf)).catch((error: unknown) => {
      if (error instanceof DeadlineError || codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY') {
        throw limitExceeded(`${quoted(pdf.name)} is too complex to open. Split it. ${messageOf(error)}`);
      }
      throw error;
    });
    if ('problem' in found) throw badInput(`${quoted(pdf.name)} ${PROBLEMS[found.problem]}`);
    if (found.text !== undefined) await this.contents.setExtractedText(pdf.sha256, found.text);
    await this.contents.setPageCount(pdf.sha256, found.pages);
    return found.pages;
  }
}
