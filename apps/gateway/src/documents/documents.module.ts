import { Module } from '@nestjs/common';
import { ContentRepository } from '#storage/documents/content.repository';
import { DocumentStore } from '#storage/documents/document-store';
import { DocumentSweeper } from '#storage/documents/document-sweeper';
import { DocumentRepository } from '#storage/documents/document.repository';
import { AttachmentChecker } from './attachment-checker.ts';
import { DocumentUpkeep } from './document-upkeep.ts';
import { DocumentsController } from './documents.controller.ts';
import { DocumentsResolver } from './documents.resolver.ts';

@Module({
  controllers: [DocumentsController],
  providers: [
    DocumentsResolver,
    DocumentStore,
    DocumentRepository,
    ContentRepository,
    AttachmentChecker,
    DocumentSweeper,
    DocumentUpkeep,
  ],
  exports: [DocumentStore, DocumentRepository, ContentRepository, AttachmentChecker],
})
export class DocumentsModule {}
