import { Global, Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { ApiKeyRepository } from '#storage/access/api-key.repository';
import { AccessGuard } from './access.guard.ts';
import { ApiKeysResolver } from './api-keys.resolver.ts';
import { Authenticator } from './authenticator.ts';
import { UrlSigner } from './url-signer.ts';

@Global()
@Module({
  providers: [
    Authenticator,
    UrlSigner,
    ApiKeysResolver,
    ApiKeyRepository,
    { provide: APP_GUARD, useClass: AccessGuard },
  ],
  exports: [Authenticator, UrlSigner],
})
export class AccessModule {}
