import { Controller, Get, Param, Post, Query, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { LIMITS, overLimit } from '#core/limits';
import { DocumentStore } from '#storage/documents/document-store';
import { DocumentRepository } from '#storage/documents/document.repository';
import { Requires } from '../access/access.ts';
import { sendDownload } from '../http/download.ts';
import type { Document } from './document.types.ts';
import { checkFileName } from './file-name.ts';

@Controller('documents')
export class DocumentsController {
  constructor(
    private readonly documents: DocumentRepository,
    private readonly store: DocumentStore,
  ) {}

  @Requires('OPERATOR')
  @Post()
  async upload(@Query('name') fileName: unknown, @Req() request: Request): Promise<Document> {
    if (Number(request.headers['content-length']) > LIMITS.datasetFileBytes) {
      throw overLimit('The file', LIMITS.datasetFileBytes, 'bytes');
    }
    // A refusal must leave the connection open, to be heard.
    const bytes = request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>;
    const { id, name, mediaType, sha256 } = await this.store.add(checkFileName(fileName), bytes);
    return { id, name, mediaType, sha256 };
  }

  @Requires('signed-url')
  @Get(':id')
  async download(@Param('id') id: string, @Res() response: Response): Promise<void> {
    const document = await this.documents.get(id);
    const { name, mediaType } = document;
    await sendDownload(response, { name, mediaType, bytes: await this.store.read(document) });
  }
}
