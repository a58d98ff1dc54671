import { Module } from '@nestjs/common';
import { ContentRepository } from '#storage/documents/content.repository';
import { DocumentStore } from '#storage/documents/document-store';
import { DocumentRepository } from '#storage/documents/document.repository';
import { AttachmentReader } from './attachment-reader.ts';
import { Attachments } from './attachments.ts';

@Module({
  providers: [Attachments, AttachmentReader, DocumentStore, DocumentRepository, ContentRepository],
  exports: [Attachments],
})
export class AttachmentsModule {}
