import { Injectable } from '@nestjs/common';
import { DeadlineError } from '#config/worker-pool';
import { attachmentKind } from '#core/attachments/attachment';
import { badInput, limitExceeded, quoted } from '#core/errors';
import { LIMITS, overLimit } from '#core/limits';
import { checkPdf } from '#formats/pdf/pdf';
import { ContentRepository } from '#storage/documents/content.repository';
import { DocumentStore } from '#storage/documents/document-store';
import type { DocumentRecord } from '#storage/documents/document.entity';
import { DocumentRepository } from '#storage/documents/document.repository';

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
    const pdfs = documents.filter((document) => attachmentKind(document) === 'pdf');
    const known = await this.contents.pageCounts(pdfs.map(({ sha256 }) => sha256));
    for (const pdf of pdfs) {
      const pages = known.get(pdf.sha256) ?? (await this.countPages(pdf));
      known.set(pdf.sha256, pages);
      if (pages > LIMITS.attachmentPages) {
        throw overLimit(`The attachment ${quoted(pdf.name)}`, LIMITS.attachmentPages, 'pages');
      }
    }
  }

  private async countPages(pdf: DocumentRecord): Promise<number> {
    const found = await checkPdf(await this.store.bytes(pdf)).catch((error: unknown) => {
      throw error instanceof DeadlineError
        ? limitExceeded(`${quoted(pdf.name)} took too long to open. ${error.message}`)
        : error;
    });
    if ('problem' in found) throw badInput(`${quoted(pdf.name)} ${PROBLEMS[found.problem]}`);
    await this.contents.setPageCount(pdf.sha256, found.pages);
    return found.pages;
  }
}
