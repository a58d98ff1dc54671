import { Module } from '@nestjs/common';
import { DocumentStore } from '#storage/documents/document-store';
import { DocumentRepository } from '#storage/documents/document.repository';
import { DocumentsController } from './documents.controller.ts';
import { DocumentsResolver } from './documents.resolver.ts';

@Module({
  controllers: [DocumentsController],
  providers: [DocumentsResolver, DocumentStore, DocumentRepository],
  exports: [DocumentStore, DocumentRepository],
})
export class DocumentsModule {}
