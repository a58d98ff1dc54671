import { Args, Mutation, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { badInput } from '#core/errors';
import { DocumentStore } from '#storage/documents/document-store';
import type { DocumentRecord } from '#storage/documents/document.entity';
import { Requires } from '../access/access.ts';
import { UrlSigner } from '../access/url-signer.ts';
import { Document } from './document.types.ts';
import { checkFileName } from './file-name.ts';

@Resolver(() => Document)
export class DocumentsResolver {
  constructor(
    private readonly store: DocumentStore,
    private readonly signer: UrlSigner,
  ) {}

  @Requires('OPERATOR')
  @Mutation(() => Document, {
    description: 'For small files; large ones go to `POST /documents?name=FILE_NAME`.',
  })
  uploadDocument(
    @Args('name', { description: "The file's name." }) name: string,
    @Args('base64', { description: 'Its bytes, in Base64.' }) base64: string,
  ): Promise<DocumentRecord> {
    // Buffer.from would skip what it cannot read, and store the rest.
    if (!/^[\w+/\r\n-]*={0,2}\s*$/.test(base64)) {
      throw badInput("`base64` is not Base64. Encode the file's bytes, with no `data:` prefix.");
    }
    return this.store.add(checkFileName(name), [Buffer.from(base64, 'base64')]);
  }

  @ResolveField(() => String, { description: 'Downloads it. The link needs no key, and lasts an hour.' })
  url(@Parent() document: DocumentRecord): string {
    return this.signer.sign(`/documents/${document.id}`);
  }
}
